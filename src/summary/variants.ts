import type { AreaRun } from '../core/area.js'
import { sum } from '../core/collections.js'
import { metricNames, scoreCases } from './case-scores.js'
import { type Comparison, compareSheets } from './comparison/compare.js'
import { scoreSheet } from './comparison/score-sheet.js'
import { summariseCosts } from './costs/index.js'
import { estimate, fixedSampleBounds } from './estimate.js'
import type { Change, VariantResult } from './summary.js'

export function summariseVariants(run: AreaRun, confidence: number): VariantResult[] | undefined {
  const { variants } = run.plan
  if (!variants) return undefined
  const first = scoreSheet([run])
  const metrics = metricNames(run)
  // Each variant is one more chance to mistake noise for a change.
  const sharedConfidence = 1 - (1 - confidence) / Math.max(1, variants.length - 1)
  return variants.map((name, index) => {
    const comparison = index > 0 ? compareSheets(first, scoreSheet([run], name), sharedConfidence) : undefined
    return {
      name,
      metrics: metrics.map((metric) => {
        const cases = scoreCases(run, metric, name)
        return {
          metric,
          ...estimate(cases, fixedSampleBounds(confidence)),
          errors: sum(cases.map(({ agentErrors, judgeErrors, missing }) => agentErrors + judgeErrors + missing)),
          change: changeOf(comparison, run.plan.name, metric),
        }
      }),
      costs: summariseCosts(run, name),
    }
  })
}

export function changeOf(comparison: Comparison | undefined, area: string, metric: string): Change | undefined {
  const change = comparison?.changes.find((candidate) => candidate.area === area && candidate.metric === metric)
  return change && { delta: change.delta, lower: change.lower, upper: change.upper, verdict: change.verdict }
}
