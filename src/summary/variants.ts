import type { AreaRun } from '../core/area.js'
import { sum } from '../core/collections.js'
import type { CaseResult } from '../core/record.js'
import { falseAlarmRate } from '../stats/paired.js'
import { metricNames, scoreCases, standing } from './case-scores.js'
import { briefChange, compareSheets, findChange } from './comparison/compare.js'
import { scoreSheet } from './comparison/score-sheet.js'
import { summariseCosts } from './costs/index.js'
import { estimate, fixedSampleBounds } from './estimate.js'
import type { VariantResult } from './summary.js'

export function summariseVariants(run: AreaRun, confidence: number): VariantResult[] | undefined {
  const { variants } = run.plan
  if (!variants) return undefined
  const first = scoreSheet([run])
  const metrics = metricNames(run)
  // Each variant is one more chance to mistake noise for a change.
  const sharedConfidence = 1 - falseAlarmRate(confidence) / Math.max(1, variants.length - 1)
  return variants.map((name, index) => {
    const comparison = index > 0 ? compareSheets(first, scoreSheet([run], name), sharedConfidence) : undefined
    return {
      name,
      metrics: metrics.map((metric) => {
        const cases = scoreCases(run, metric, name)
        return {
          metric,
          ...estimate(cases, fixedSampleBounds(confidence)),
          errors: sum(cases.map(({ results }) => results.filter((result) => hasError(result, metric)).length)),
          change: briefChange(findChange(comparison, run.plan.name, metric)),
        }
      }),
      costs: summariseCosts(run, name),
    }
  })
}

function hasError(result: CaseResult, metric: string): boolean {
  return result.status === 'failed' || typeof standing(result, metric, true) !== 'number'
}
