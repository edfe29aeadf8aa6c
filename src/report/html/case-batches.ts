import { statSync } from 'node:fs'
import { sum } from '../../core/collections.js'
import { readLineBatches, readLines } from '../../core/files.js'
import type { CaseRecord } from '../../core/record.js'
import { failuresOf } from '../../summary/analysis/marks.js'
import type { Summary } from '../../summary/summary.js'
import { fitRecord } from './fit-record.js'

/** About what a browser reads in a second. */
const BUDGET_BYTES = 48 << 20
const BATCH_BYTES = 1 << 20
/** However many cases there are, each keeps enough to be read. */
const MIN_ALLOWANCE = 1000
/** Set aside for the failing cases that come first, before others have left anything over. */
const HEAD_START = 1 / 4
/** The part of what is left over that one failing case may take. */
const FAILING_SHARE = 1 / 16

/** Every record of `cases.jsonl`, in batches of whole lines. Past the budget, bulky records are clipped. */
export function caseBatches(file: string, summary: Summary, budgetBytes: number = BUDGET_BYTES): Iterable<Buffer> {
  return statSync(file).size <= budgetBytes ? readLineBatches(file) : batched(fittedLines(file, summary, budgetBytes))
}

/** Each call has an equal share of the budget. One that passed gets half, and failing ones draw on the rest. */
function* fittedLines(file: string, { areas }: Summary, budgetBytes: number): Generator<string> {
  const plans = new Map(areas.map((area) => [area.name, area]))
  const calls = sum(areas.map(({ casesRun, repeats, variants }) => casesRun * repeats * (variants?.length ?? 1)))
  const share = (budgetBytes * (1 - HEAD_START)) / Math.max(calls, 1)
  const allowance = Math.max(share / 2, MIN_ALLOWANCE)
  let leftOver = budgetBytes * HEAD_START

  const fit = (line: string, bytes: number): string => {
    const record: CaseRecord = JSON.parse(line)
    const plan = plans.get(record.area)
    const isFailing = plan !== undefined && failuresOf(record, plan).length > 0
    const allowed = allowance + (isFailing ? Math.max(leftOver, 0) * FAILING_SHARE : 0)
    return bytes <= allowed ? line : fitRecord(record, allowed)
  }
  for (const line of readLines(file)) {
    const bytes = Buffer.byteLength(line)
    const fitted = bytes <= allowance ? line : fit(line, bytes)
    leftOver += share - Buffer.byteLength(fitted)
    yield fitted
  }
}

function* batched(lines: Iterable<string>): Generator<Buffer> {
  let batch = ''
  for (const line of lines) {
    batch += `${line}\n`
    if (batch.length < BATCH_BYTES) continue
    yield Buffer.from(batch)
    batch = ''
  }
  if (batch) yield Buffer.from(batch)
}
