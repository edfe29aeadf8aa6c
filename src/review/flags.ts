import { appendFileSync, existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { groupBy } from '../core/collections.js'
import { digest } from '../core/digest.js'
import { InputError } from '../core/errors.js'
import { isRecord } from '../core/options.js'
import { type Entry, readDataset } from '../datasets/dataset.js'
import { editCases } from '../datasets/edit.js'
import { fingerprintOf } from '../datasets/ids.js'
import { readRows } from '../datasets/rows.js'
import { type Fields, quoted } from '../datasets/values.js'
import { casesFile, latestDir } from '../runs/layout.js'
import { readRecords } from '../runs/saved-run.js'
import type { FlagItem } from './item.js'

const KEPT_VERSION = 1
const keptFile = (reportsDir: string): string => join(reportsDir, 'kept-references.jsonl')

/** The last run's flags that nobody has rejected, one for each case. `outdated`: the case has changed since. */
export function readFlags(reportsDir: string, root: string): { open: FlagItem[]; outdated: FlagItem[] } {
  if (!existsSync(casesFile(latestDir(reportsDir)))) return { open: [], outdated: [] }
  const kept = new Set(
    existsSync(keptFile(reportsDir)) ? readRows(keptFile(reportsDir)).map((row) => row.value.key) : [],
  )
  const flags = new Map<string, FlagItem>()
  for (const { id, area, origin, fingerprint, input, staleReference: flag } of readRecords(latestDir(reportsDir))) {
    if (!flag) continue
    const item: FlagItem = {
      kind: 'stale reference',
      id,
      area,
      origin,
      fingerprint,
      input,
      flag,
      proposal: flag.answer,
    }
    if (!kept.has(keyOf(item)) && !flags.has(keyOf(item))) flags.set(keyOf(item), item)
  }
  const outdated = [...groupBy(flags.values(), ({ origin }) => origin?.file)].flatMap(([file, items]) => {
    if (file === undefined) return []
    const unchanged = unchangedCases(file, root)
    return items.filter((item) => !unchanged(item))
  })
  for (const item of outdated) flags.delete(keyOf(item))
  return { open: [...flags.values()], outdated }
}

/** Keeps the reference, and does not ask about the case again until it changes. */
export function rejectFlags(flags: readonly FlagItem[], reportsDir: string): void {
  if (flags.length === 0) return
  const rows = flags.map((item) => ({ version: KEPT_VERSION, area: item.area, id: item.id, key: keyOf(item) }))
  appendFileSync(keptFile(reportsDir), rows.map((row) => `${JSON.stringify(row)}\n`).join(''))
}

/** Puts each proposal in place of its reference. */
export function acceptFlags(flags: readonly FlagItem[], root: string): void {
  for (const [file, items] of groupBy(flags, ({ origin }) => origin?.file)) {
    if (file === undefined) {
      throw new InputError(`the case ${quoted(items[0]?.id)} is not in a fixture file. Change it where it is kept.`)
    }
    const unchanged = unchangedCases(file, root)
    editCases(file, root, { change: new Map(items.map((item) => [item.id, withProposal(item, unchanged(item))])) })
  }
}

export function outdatedError({ id, origin }: FlagItem): InputError {
  return new InputError(
    `${origin?.file}: the case ${quoted(id)} has changed since it was flagged. Run the evals again.`,
  )
}

function withProposal(item: FlagItem, entry: Entry | undefined): Fields {
  if (!entry) throw outdatedError(item)
  if (item.proposal.trim() === '') throw new InputError(`the new reference of ${quoted(item.id)} is empty.`)
  const referenceLabelledBy = "model: the agent's answer"
  const { expected } = entry.case
  if (expected === item.flag.reference) return { expected: item.proposal, referenceLabelledBy }
  const keys = isRecord(expected) ? ['reference', ...Object.keys(expected)] : []
  const key = keys.find((name) => expected[name] === item.flag.reference)
  if (key !== undefined) return { expected: { ...expected, [key]: item.proposal }, referenceLabelledBy }
  const place = `${entry.origin?.file}:${entry.origin?.line}`
  throw new InputError(`${place}: the flagged reference is no field of "expected". Change the case by hand.`)
}

function unchangedCases(file: string, root: string): (item: FlagItem) => Entry | undefined {
  const entries = new Map(existsSync(resolve(root, file)) ? readDataset(file, root).map((one) => [one.id, one]) : [])
  return ({ id, fingerprint }) => {
    const entry = entries.get(id)
    return entry && fingerprintOf(entry.case) === fingerprint ? entry : undefined
  }
}

function keyOf({ area, id, fingerprint }: FlagItem): string {
  return digest([area, id, fingerprint])
}
