import { mean } from '../core/collections.js'
import { chanceOfAtLeast, likelyCount } from './binomial.js'
import { saddlepointTail } from './dirichlet-tail.js'
import { normalQuantile } from './normal.js'
import { unitsForPerfectPass } from './sample-size.js'
import { edgeOf, firstCount } from './search.js'
import { tally } from './tally.js'

/** Plans stop looking here. */
export const MAX_PLANNED_UNITS = 1_000_000
/** A change counts as detectable when this share of comparisons would catch it. */
export const DETECTION_RATE = 0.8

/** The exact share of runs in which an agent that is right with chance `quality` passes, on 0/1 scores. */
export function passChance(units: number, quality: number, threshold: number, confidence: number): number {
  const needed = threshold === 0 ? 0 : likelyCount(units, threshold, 1 - confidence) + 1
  return chanceOfAtLeast(needed, units, quality)
}

/** The highest threshold, to two places, that such an agent passes in at least `rate` of runs. */
export function highestThreshold(units: number, quality: number, rate: number, confidence: number): number {
  const tooHigh = firstCount((percent) => passChance(units, quality, percent / 100, confidence) < rate, 1, 100) ?? 100
  return (tooHigh - 1) / 100
}

/** The size from which such an agent passes in at least `rate` of runs. Undefined when no workable size does. */
export function unitsToPass(quality: number, threshold: number, rate: number, confidence: number): number | undefined {
  const passes = (units: number): boolean => passChance(units, quality, threshold, confidence) >= rate
  let enough = quality > threshold ? firstCount(passes, 1, MAX_PLANNED_UNITS) : undefined
  if (enough === undefined) return undefined
  // The chance is a sawtooth: it dips as cases are added, until one more miss is allowed. Step past the last dip.
  const tooth = Math.min(500, Math.ceil(1 / Math.min(threshold, 1 - threshold)))
  for (let units = enough + 1; units <= enough + 2 * tooth; units++) if (!passes(units)) enough = units + 1
  return enough
}

/** As `unitsToPass`, for scores like these. Approximate unless they are all 0 or 1. */
export function unitsToPassLike(
  scores: readonly number[],
  threshold: number,
  rate: number,
  confidence: number,
): number | undefined {
  const quality = mean(scores)
  if (scores.every((score) => score === 0 || score === 1)) return unitsToPass(quality, threshold, rate, confidence)
  if (!(quality > threshold)) return undefined
  const levels = tally(scores)
  const tilt = normalQuantile(rate) / (Math.sqrt(variance(scores)) || 1)
  // The gate is tried on an unlucky run: one reweighted so that its mean is at the 1 − rate quantile.
  const passes = (units: number): boolean => {
    const unlucky = levels.map(({ value, count }) => {
      const weight = Math.max(1e-6, 1 - (tilt * (value - quality)) / Math.sqrt(units))
      return { value, count: (weight * count * units) / scores.length }
    })
    return saddlepointTail([{ value: 0, count: 1 }, ...unlucky], threshold) <= 1 - confidence
  }
  return firstCount(passes, unitsForPerfectPass(threshold, confidence), MAX_PLANNED_UNITS)
}

/** The fewest units that make a regression when they all fall and nothing else moves. */
export function fallsToRegress(level: number): number {
  return Math.ceil(-Math.log2(level))
}

/**
 * About the smallest fall in the mean that a comparison detects, at its hardest: every run draws its scores afresh,
 * and the fall comes from units that break outright. Undefined when even a fall to 0 would go unseen.
 */
export function detectableFall(units: number, quality: number, spread: number, level: number): number | undefined {
  const [alarm, power] = [-normalQuantile(level), normalQuantile(DETECTION_RATE)]
  const isDetected = (fall: number): boolean => {
    const spreadAfter = (1 - fall / quality) * (spread + quality ** 2) - (quality - fall) ** 2
    const noise = Math.max(0, spread + spreadAfter)
    // The 1 is a continuity correction.
    return fall * units >= alarm * Math.sqrt(units * (noise + fall ** 2)) + power * Math.sqrt(units * noise) + 1
  }
  return quality > 0 && isDetected(quality) ? edgeOf(isDetected, quality, 0) : undefined
}

export function variance(scores: readonly number[]): number {
  const centre = mean(scores)
  return mean(scores.map((score) => (score - centre) ** 2))
}
