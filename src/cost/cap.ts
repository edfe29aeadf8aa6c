import { appendFileSync, closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { join } from 'node:path'
import type { RunSettings } from '../core/settings.js'
import { haltRun } from '../scope/halt.js'

type Cap = Pick<RunSettings, 'runDir' | 'maxCost'>

// The ledger is a file of doubles that every worker appends to. Appends are atomic, so it needs no lock.
const ENTRY_BYTES = Float64Array.BYTES_PER_ELEMENT
const ledgerFile = (runDir: string): string => join(runDir, 'spent.bin')

/** How much of each ledger this worker has added up. */
const tallies = new Map<string, { bytes: number; dollars: number }>()

/** Adds a payment to the ledger, and halts the run when that reaches the cap. Does nothing without a cap. */
export function charge(run: Cap, dollars: number): void {
  if (run.maxCost === undefined || !(dollars > 0)) return
  appendFileSync(ledgerFile(run.runDir), new Uint8Array(Float64Array.of(dollars).buffer))
  haltIfOverCap(run)
}

/** The ledger outlives a halt, so a watch that has spent its cap stays stopped. */
export function haltIfOverCap({ runDir, maxCost }: Cap): void {
  if (maxCost === undefined) return
  const spent = totalSpent(runDir)
  if (spent === 0 || spent < maxCost) return
  haltRun(runDir, {
    cause: 'spending_cap',
    message: `Spent $${Number(spent.toPrecision(4))}, which reaches the cap of $${maxCost} (EVAL_MAX_COST).`,
  })
}

function totalSpent(runDir: string): number {
  const tally = tallies.get(runDir) ?? { bytes: 0, dollars: 0 }
  tallies.set(runDir, tally)
  const file = openSync(ledgerFile(runDir), 'a+')
  try {
    const entries = new Float64Array(Math.floor((fstatSync(file).size - tally.bytes) / ENTRY_BYTES))
    tally.bytes += readSync(file, entries, 0, entries.byteLength, tally.bytes)
    for (const dollars of entries) tally.dollars += dollars
  } finally {
    closeSync(file)
  }
  return tally.dollars
}
