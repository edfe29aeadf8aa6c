import { existsSync, readFileSync } from 'node:fs'
import type { AreaRun } from '../core/area.js'
import { InputError, messageOf } from '../core/errors.js'
import { readLines } from '../core/files.js'
import { type CaseRecord, resultOf } from '../core/record.js'
import { SUMMARY_VERSION, type Summary } from '../summary/summary.js'
import { casesFile, summaryFile } from './layout.js'

export function readSummary(dir: string): Summary {
  const file = summaryFile(dir)
  if (!existsSync(file)) throw new InputError(`${dir} holds no saved run. Run the evals first.`)
  const summary = parseSaved<Summary | null>(readFileSync(file, 'utf8'), file)
  if (typeof summary?.version === 'number' && summary.version > SUMMARY_VERSION) {
    throw new InputError(`${file} is in format ${summary.version}, from a newer evalbound. Upgrade to read it.`)
  }
  if (!Array.isArray(summary?.areas)) throw new InputError(`${file} is not an evalbound summary.`)
  return summary
}

/** One record at a time, so that a run with large traces need not fit in memory. */
export function* readRecords(dir: string): Generator<CaseRecord> {
  const file = casesFile(dir)
  if (!existsSync(file)) throw new InputError(`${file} is missing. A saved run is its whole folder.`)
  let line = 0
  for (const text of readLines(file)) yield parseSaved(text, `${file}:${++line}`)
}

/** Every area of the run; `plan` is its entry in the summary, with its `state`. */
export function readAreaRuns(dir: string): (AreaRun & { plan: Summary['areas'][number] })[] {
  const runs = new Map(readSummary(dir).areas.map((plan) => [plan.name, { plan, results: [] as AreaRun['results'] }]))
  for (const record of readRecords(dir)) {
    if (record.status !== 'halted') runs.get(record.area)?.results.push(resultOf(record))
  }
  return [...runs.values()]
}

function parseSaved<Saved>(text: string, place: string): Saved {
  try {
    return JSON.parse(text)
  } catch (error) {
    throw new InputError(`${place} is damaged: ${messageOf(error)}`)
  }
}
