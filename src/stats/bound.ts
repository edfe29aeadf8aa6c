import { exactTail, saddlepointTail } from './dirichlet-tail.js'
import { rootOf } from './search.js'
import { tally } from './tally.js'

export interface Bounds {
  lower: number
  upper: number
}

// The approximation can be off by over 1e-4 at 300 scores, and by half that here.
const MAX_EXACT_SCORES = 600

/** Each bound is one-sided at `confidence`. With no scores they are 0 and 1. */
export function meanBounds(scores: readonly number[], confidence: number): Bounds {
  return { lower: lowerBound(scores, confidence), upper: upperBound(scores, confidence) }
}

/**
 * Gaffke's bound on the mean of scores in 0..1 (Learned-Miller and Thomas, arXiv 1905.06208): a low quantile of the
 * mean of the scores and one extra 0, under uniform Dirichlet weights. It is Clopper–Pearson on 0/1 scores.
 */
export function lowerBound(scores: readonly number[], confidence: number): number {
  if (!(confidence > 0 && confidence < 1)) throw new RangeError(`confidence must be between 0 and 1, not ${confidence}`)
  const values = new Float64Array(scores.length + 1)
  values.set(scores)
  values.sort()
  // NaN sorts last.
  const highest = values.at(-1) as number
  if (!((values[0] as number) >= 0 && highest <= 1)) throw new RangeError('scores must be numbers in 0..1')
  if (scores.length > 0 && values[1] === highest) return highest * (1 - confidence) ** (1 / scores.length)

  const levels = scores.length > MAX_EXACT_SCORES ? tally(values) : undefined
  const tail = (m: number): number => (levels ? saddlepointTail(levels, m) : exactTail(values, m))
  return rootOf((m) => Math.log(tail(m) / (1 - confidence)), 0, highest)
}

export function upperBound(scores: readonly number[], confidence: number): number {
  const shortfalls = scores.map((score) => 1 - score)
  return 1 - lowerBound(shortfalls, confidence)
}
