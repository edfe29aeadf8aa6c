import type { AreaPlan } from '../../core/area.js'
import { groupBy } from '../../core/collections.js'
import type { CaseResult } from '../../core/record.js'
import { percentile } from '../../stats/percentile.js'
import { isGated } from '../case-scores.js'

/** With nothing better to go by, half marks or less is poor. */
export const POOR_SCORE = 0.5
const SHARE_OF_USUAL = 0.8
const MIN_PASSING_SCORES = 3
/** A healthy search scores low on these: a later step can drop an extra source, but not restore a missing one. */
const COUNTS_EXTRA_SOURCES = /retrieval_(precision|f1)$/

export interface Scored {
  metric: string
  value: number
  reason: string | undefined
  step: string | undefined
}

export type IsLow = (score: Scored) => boolean

/** Exemptions and judge errors say nothing about the agent, so they are left out. */
export function scoresOf({ scores }: CaseResult): Scored[] {
  const scored: Scored[] = []
  for (const [metric, outcome] of Object.entries(scores)) {
    if (outcome.status === 'scored')
      scored.push({ metric, value: outcome.value, reason: outcome.reason, step: outcome.step })
  }
  return scored
}

export function describeScore({ metric, value, reason }: Scored): string {
  return `${metric} ${value.toFixed(2)}${reason ? `: ${reason}` : ''}`
}

/**
 * Why the call counts as failing, if it does. The mark is the threshold and not 1, which graded metrics never
 * reach. Tracked metrics decide only in an area that gates none.
 */
export function failuresOf(result: CaseResult, plan: AreaPlan): string[] {
  if (result.status === 'agent_error') return [`agent error: ${result.error}`]
  const gatesAny = Object.values(plan.thresholds).some((threshold) => threshold > 0)
  const isLow = ({ metric, value }: Scored): boolean =>
    (!gatesAny || thresholdOf(plan, metric) !== undefined) && isMiss(plan, metric, value)
  const failures = scoresOf(result).filter(isLow).map(describeScore)
  return result.status === 'failed' ? [`check failed: ${result.error}`, ...failures] : failures
}

/** A step's score is low when it is a miss or, with no threshold, well under what it is in the passing cases. */
export function lowStepScore(plan: AreaPlan, passing: CaseResult[]): IsLow {
  const stepScores = passing.flatMap(scoresOf).filter((score) => score.step !== undefined)
  const marks = new Map<string, number>()
  for (const [metric, scores] of groupBy(stepScores, (score) => score.metric)) {
    const values = scores.map((score) => score.value)
    if (values.length >= MIN_PASSING_SCORES) marks.set(metric, SHARE_OF_USUAL * percentile(values, 50))
  }
  return ({ metric, value }) => {
    if (thresholdOf(plan, metric) !== undefined) return isMiss(plan, metric, value)
    return value < (marks.get(metric) ?? 0) || (value <= POOR_SCORE && !COUNTS_EXTRA_SOURCES.test(metric))
  }
}

/** Whether one call's score is a miss: under the metric's threshold or, with none, poor. */
export function isMiss(plan: AreaPlan, metric: string, value: number): boolean {
  const threshold = thresholdOf(plan, metric)
  return threshold === undefined ? value <= POOR_SCORE : value < threshold
}

function thresholdOf(plan: AreaPlan, metric: string): number | undefined {
  return (isGated(plan, metric) && plan.thresholds[metric]) || undefined
}
