import { mean } from '../core/collections.js'
import { saddlepointTail } from './dirichlet-tail.js'
import { firstCount } from './search.js'
import { tally } from './tally.js'

const MAX_UNITS = 1e9

/** How many units it takes for perfect scores to clear `threshold`. Infinite for a threshold of 1. */
export function unitsForPerfectPass(threshold: number, confidence: number): number {
  if (threshold >= 1) return Number.POSITIVE_INFINITY
  return Math.max(1, Math.ceil(Math.log(1 - confidence) / Math.log(threshold)))
}

/**
 * About how many units in all would lift the lower bound to `threshold`, if scores like these continue. Always more
 * than there are now. Undefined when the mean is not above the threshold, or only by a rounding error.
 */
export function unitsToSettle(scores: readonly number[], threshold: number, confidence: number): number | undefined {
  if (!(mean(scores) > threshold)) return undefined
  const atLeast = Math.max(scores.length + 1, unitsForPerfectPass(threshold, confidence))
  if (scores.every((score) => score === 1)) return atLeast

  const levels = tally(scores)
  const settles = (units: number): boolean => {
    const projected = levels.map(({ value, count }) => ({ value, count: (count * units) / scores.length }))
    return saddlepointTail([{ value: 0, count: 1 }, ...projected], threshold) <= 1 - confidence
  }
  return firstCount(settles, atLeast, MAX_UNITS)
}
