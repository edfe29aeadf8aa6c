import { statSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { InputError } from '../core/errors.js'
import { DEFAULT_CONFIDENCE } from '../core/settings.js'
import { hasEveryCase } from '../summary/case-scores.js'
import { type Comparison, compareSheets } from '../summary/comparison/compare.js'
import { type ScoreSheet, scoreSheet } from '../summary/comparison/score-sheet.js'
import { readBaseline } from './baseline.js'
import { summaryFile } from './layout.js'
import { readAreaRuns, readSummary } from './saved-run.js'

interface SavedScores {
  sheet: ScoreSheet
  /** Why each area that is not on the sheet was left off. */
  leftOut: Map<string, string>
  confidence?: number
}

/** Each path is a run's folder, its `summary.json`, or a baseline file. */
export function compareSaved(beforePath: string, afterPath: string): Comparison {
  const [before, after] = [readScores(beforePath), readScores(afterPath)]
  const leftOut = new Map([...before.leftOut, ...after.leftOut])
  const comparable = ({ sheet }: SavedScores): ScoreSheet => ({
    ...sheet,
    areas: sheet.areas.filter(({ name }) => !leftOut.has(name)),
  })
  const confidence = after.confidence ?? before.confidence ?? DEFAULT_CONFIDENCE
  const { changes, notes } = compareSheets(comparable(before), comparable(after), confidence)
  return { changes, notes: [...leftOut.values(), ...notes] }
}

function readScores(path: string): SavedScores {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats) throw new InputError(`${path} does not exist. Name a run's folder, its summary.json, or a baseline file.`)
  const dir = stats.isDirectory() ? path : dirname(path)
  if (dir !== path && resolve(path) !== resolve(summaryFile(dir))) {
    return { sheet: readBaseline(path) as ScoreSheet, leftOut: new Map() }
  }

  const leftOut = new Map<string, string>()
  const runs = readAreaRuns(dir)
  for (const run of runs) {
    const { name, state } = run.plan
    if (state === 'complete' && hasEveryCase(run)) continue
    const cause = state === 'stopped' ? 'it stopped early' : 'not all of its cases ran'
    leftOut.set(name, `${name}: not compared, because ${cause} in ${dir}.`)
  }
  const sheet = scoreSheet(runs.filter(({ plan }) => !leftOut.has(plan.name)))
  return { sheet, leftOut, confidence: readSummary(dir).confidence }
}
