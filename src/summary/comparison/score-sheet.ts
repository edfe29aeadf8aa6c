import type { AreaRun } from '../../core/area.js'
import { unique } from '../../core/collections.js'
import { metricNames, resultsOf, scoreCases } from '../case-scores.js'

export const SHEET_VERSION = 1

/** All that a comparison needs from a run, and the format of `baseline.json`. Equal scores give an equal sheet. */
export interface ScoreSheet {
  version: number
  areas: SheetArea[]
}

export interface SheetArea {
  name: string
  repeats: number
  /** The judges that were asked. */
  judges: string[]
  /** The metrics that have a threshold. */
  gated: string[]
  cases: SheetCase[]
}

export interface SheetCase {
  id: string
  fingerprint: string
  group?: string
  /** Repeats averaged. A metric that does not count for the case is left out. */
  scores: Record<string, number | 'judge_error'>
}

/** Pass complete areas only. `variant` is by default the gated one. */
export function scoreSheet(runs: readonly AreaRun[], variant?: string): ScoreSheet {
  const areas = runs.map((run) => sheetArea(run, variant))
  return { version: SHEET_VERSION, areas: areas.sort((a, b) => (a.name < b.name ? -1 : 1)) }
}

function sheetArea(run: AreaRun, variant: string | undefined): SheetArea {
  const results = resultsOf(run, variant)
  const cases = new Map<string, SheetCase>()
  for (const { id, fingerprint, group } of results) cases.set(id, { id, fingerprint, group, scores: {} })
  for (const metric of metricNames(run).sort()) {
    for (const { id, value, judgeErrors } of scoreCases(run, metric, variant)) {
      const { scores } = cases.get(id) as SheetCase
      scores[metric] = judgeErrors > 0 ? 'judge_error' : rounded(value)
    }
  }
  return {
    name: run.plan.name,
    repeats: run.plan.repeats,
    judges: unique(results.flatMap((result) => result.judge ?? [])).sort(),
    gated: Object.keys(run.plan.thresholds).sort(),
    cases: [...cases.values()].sort((a, b) => (a.id < b.id ? -1 : 1)),
  }
}

/** Four places, reached through ten, so that the order in which repeats were summed cannot tip a half. */
function rounded(score: number): number {
  return Math.round(Math.round(score * 1e10) / 1e6) / 1e4
}
