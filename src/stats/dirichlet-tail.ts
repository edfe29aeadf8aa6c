import { normalCdf } from './normal.js'
import type { Level } from './tally.js'

// Both functions give the chance that a mean of the values under uniform Dirichlet weights is at most `m`.
// That is the chance that Σ (x − m)·E ≤ 0, for independent exponentials E.

/**
 * The terms above `m` race the terms below it. Exponentials have no memory, so each heat is won with fixed odds,
 * and the recurrence only ever averages probabilities: it is stable on ties. O(n²).
 */
export function exactTail(ascending: Float64Array, m: number): number {
  const below = ascending.filter((value) => value < m)
  // chances[j]: the terms above that were seen so far run out before the first j + 1 terms below do.
  const chances = new Float64Array(below.length).fill(1)
  let chance = 1
  for (const high of ascending) {
    if (high <= m) continue
    chance = 0
    for (let j = 0; j < below.length; j++) {
      const low = below[j] as number
      const lowEndsFirst = (high - m) / (high - low)
      chance = lowEndsFirst * chance + (1 - lowEndsFirst) * (chances[j] as number)
      chances[j] = chance
    }
  }
  return chance
}

/** Barndorff-Nielsen's r* saddlepoint approximation. O(levels). */
export function saddlepointTail(ascending: readonly Level[], m: number): number {
  const lowest = (ascending[0] as Level).value - m
  const highest = (ascending.at(-1) as Level).value - m
  if (highest <= 0) return 1
  if (lowest >= 0) return 0

  // Newton's method on K′(s) = 0, for the cumulant function K(s) = −Σ log(1 − s·(x − m)), kept between its poles.
  let [left, right, s, curvature] = [1 / lowest, 1 / highest, 0, 0]
  for (let step = 0; step < 200; step++) {
    let slope = 0
    curvature = 0
    for (const { value, count } of ascending) {
      const term = (value - m) / (1 - s * (value - m))
      slope += count * term
      curvature += count * term * term
    }
    if (slope * slope < 1e-18 * curvature) break
    if (slope < 0) left = s
    else right = s
    const next = s - slope / curvature
    s = next > left && next < right ? next : (left + right) / 2
  }

  let cumulant = 0
  for (const { value, count } of ascending) cumulant -= count * Math.log1p(-s * (value - m))
  const r = Math.sign(s) * Math.sqrt(Math.max(0, -2 * cumulant))
  // At the centre the correction is 0/0.
  if (Math.abs(r) < 1e-4) return 0.5
  return normalCdf(r + Math.log((s * Math.sqrt(curvature)) / r) / r)
}
