import { unique } from '../core/collections.js'
import { seededRandom, shuffled } from './random.js'

export interface LabelledScore {
  score: number
  isGood: boolean
  group: string
}

const FOLDS = 10
/** Stands when the scores do not tell the labels apart. */
const DEFAULT_CUTOFF = 0.5

/** The cut-off with the best balanced accuracy when scores from it up count as good: midway between two scores. */
export function bestCutoff(rows: readonly LabelledScore[]): number {
  const sorted = rows.toSorted((a, b) => a.score - b.score)
  const good = rows.filter(({ isGood }) => isGood).length
  const bad = rows.length - good
  let best = { cutoff: DEFAULT_CUTOFF, gain: 0 }
  // Balanced accuracy above a half, times 2 × good × bad: whole numbers, so that ties are exact.
  let gain = 0
  for (const [index, { score, isGood }] of sorted.entries()) {
    gain += isGood ? -bad : good
    const next = sorted[index + 1]?.score ?? score
    if (next > score && gain > best.gain) best = { cutoff: (score + next) / 2, gain }
  }
  return best.cutoff
}

/** For each group, a cut-off chosen without its rows, so that accuracy measured with it is not flattered. */
export function heldOutCutoffs(rows: readonly LabelledScore[]): Map<string, number> {
  const groups = shuffled(unique(rows.map(({ group }) => group)).sort(), seededRandom(1))
  const cutoffs = new Map<string, number>()
  for (let fold = 0; fold < FOLDS; fold++) {
    const heldOut = new Set(groups.filter((_, index) => index % FOLDS === fold))
    const cutoff = bestCutoff(rows.filter(({ group }) => !heldOut.has(group)))
    for (const group of heldOut) cutoffs.set(group, cutoff)
  }
  return cutoffs
}
