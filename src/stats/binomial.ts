import { edgeOf } from './search.js'

const NEGLIGIBLE = 1e-18

/** The chance of `count` or more successes. It walks outwards from the mode, so it takes O(√trials) steps. */
export function chanceOfAtLeast(count: number, trials: number, rate: number): number {
  const mode = Math.min(trials, Math.floor((trials + 1) * rate))
  const odds = rate / (1 - rate)
  let total = 0
  let tail = 0
  const add = (successes: number, weight: number): void => {
    total += weight
    if (successes >= count) tail += weight
  }
  add(mode, 1)
  for (let successes = mode + 1, weight = 1; successes <= trials && weight > NEGLIGIBLE; successes++) {
    weight *= (odds * (trials - successes + 1)) / successes
    add(successes, weight)
  }
  for (let successes = mode - 1, weight = 1; successes >= 0 && weight > NEGLIGIBLE; successes--) {
    weight *= (successes + 1) / (odds * (trials - successes))
    add(successes, weight)
  }
  return tail / total
}

/** The most successes that are reached with a chance above `chance`. */
export function likelyCount(trials: number, rate: number, chance: number): number {
  const isLikely = (count: number): boolean => chanceOfAtLeast(Math.floor(count), trials, rate) > chance
  return Math.floor(edgeOf(isLikely, 0, trials + 1, 0.25))
}
