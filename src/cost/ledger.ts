import { appendFileSync, closeSync, fstatSync, openSync, readSync } from 'node:fs'

// A ledger is a file of doubles that every worker appends to. Appends are atomic, so it needs no lock.
const ENTRY_BYTES = Float64Array.BYTES_PER_ELEMENT

/** How much of each ledger this worker has added up. */
const tallies = new Map<string, { bytes: number; dollars: number }>()

export function addToLedger(path: string, dollars: number): void {
  if (dollars !== 0) appendFileSync(path, new Uint8Array(Float64Array.of(dollars).buffer))
}

export function ledgerTotal(path: string): number {
  const tally = tallies.get(path) ?? { bytes: 0, dollars: 0 }
  tallies.set(path, tally)
  const file = openSync(path, 'a+')
  try {
    const entries = new Float64Array(Math.floor((fstatSync(file).size - tally.bytes) / ENTRY_BYTES))
    tally.bytes += readSync(file, entries, 0, entries.byteLength, tally.bytes)
    for (const dollars of entries) tally.dollars += dollars
  } finally {
    closeSync(file)
  }
  return tally.dollars
}
