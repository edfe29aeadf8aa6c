import { mean } from '../core/collections.js'
import { type Bounds, lowerBound, upperBound } from '../stats/bound.js'
import { type CaseScore, unitValues } from './case-scores.js'
import type { Estimate } from './summary.js'

/** Bounds on a mean, from each unit's value with judge errors at their worst and at their best. */
export type BoundsOf = (worst: number[], best: number[]) => Bounds

export function fixedSampleBounds(confidence: number): BoundsOf {
  return (worst, best) => ({ lower: lowerBound(worst, confidence), upper: upperBound(best, confidence) })
}

export function estimate(cases: readonly CaseScore[], boundsOf: BoundsOf): Estimate {
  if (cases.length === 0) return { n: 0, mean: null, lower: null, upper: null }
  const worst = unitValues(cases, ({ value }) => value)
  const best = unitValues(cases, (score) => score.best)
  // Summed in sorted order, so that shards and shuffles give the same digits as a single run.
  return { n: worst.length, mean: mean(Array.from(Float64Array.from(worst).sort())), ...boundsOf(worst, best) }
}
