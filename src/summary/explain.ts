import { mean, sum } from '../core/collections.js'
import { plural } from '../core/text.js'
import { lowerBound } from '../stats/bound.js'
import { unitsToSettle } from '../stats/sample-size.js'
import { type CaseScore, unitValues } from './case-scores.js'

/** Why a metric's lower bound is under its threshold, and what would change that. */
export function explainShortfall(cases: CaseScore[], threshold: number, confidence: number, isFail: boolean): string {
  const errors = sum(cases.map(errorsIn))
  if (errors > 0 && lowerBound(withErrorsFilledIn(cases), confidence) >= threshold) {
    const count = plural(errors, 'error')
    return `Errors alone decide this: it would pass if the ${count} scored like the other cases. Retry just those with EVAL_RESUME=1.`
  }
  if (isFail) return `Even the upper bound is under the threshold of ${threshold}.`
  const units = unitValues(cases, ({ value }) => value)
  const needed = unitsToSettle(units, threshold, confidence)
  if (needed === undefined)
    return `The mean itself is short of ${threshold}, so more cases like these would not pass it.`
  if (!Number.isFinite(needed)) return 'No number of cases can prove a threshold of 1.'
  const noun = units.length < cases.length ? 'independent unit' : 'case'
  return `The mean clears ${threshold}, but ${plural(units.length, noun)} cannot prove it. About ${plural(needed, noun)} like these would settle it.`
}

function errorsIn({ agentErrors, judgeErrors }: CaseScore): number {
  return agentErrors + judgeErrors
}

/** Unit values with each errored call at the mean of the calls that worked. */
function withErrorsFilledIn(cases: CaseScore[]): number[] {
  const errorShare = (score: CaseScore): number => errorsIn(score) / score.results.length
  const workedShare = 1 - mean(cases.map(errorShare))
  const typical = workedShare > 0 ? Math.min(1, mean(cases.map(({ value }) => value)) / workedShare) : 1
  return unitValues(cases, (score) => Math.min(1, score.value + errorShare(score) * typical))
}
