import { mean } from '../core/collections.js'
import { type Bounds, upperBound } from './bound.js'
import { signFlipTail } from './sign-flip.js'

export type ChangeVerdict = 'improved' | 'regressed' | 'noise'

/** The interval holds 0 exactly when the verdict is `noise`. */
export interface PairedChange extends Bounds {
  delta: number
  verdict: ChangeVerdict
}

// Each way, so 1% in all. On graded scores an exact test uses its whole allowance.
const MAX_FALSE_ALARMS = 0.005
// Stands for "just short of zero", and survives the rounding of stored scores.
const SLIVER = 1e-4

/** The share of runs in which an unchanged agent may be called regressed on any metric of a family. */
export function falseAlarmRate(confidence: number): number {
  return Math.min(MAX_FALSE_ALARMS, 1 - confidence)
}

/**
 * The level for each metric of a family, given each one's differences. This is Tarone's form of Bonferroni's
 * correction (Biometrics 46, 1990): a metric in which too few units moved could not raise an alarm whatever their
 * signs, so it takes no share of `rate`.
 */
export function levelPerMetric(family: readonly (readonly number[])[], rate: number): number {
  const lowestTails = family.map((differences) => 2 ** -differences.filter((difference) => difference !== 0).length)
  let shares = 1
  while (lowestTails.filter((tail) => tail <= rate / shares).length > shares) shares++
  return rate / shares
}

/** A sign-flip test in each direction at `level`, on one difference (after − before) in −1..1 for each unit. */
export function changeVerdict(differences: readonly number[], level: number): ChangeVerdict {
  const delta = mean(differences)
  if (delta < 0 && signFlipTail(differences) <= level) return 'regressed'
  if (delta > 0 && signFlipTail(negated(differences)) <= level) return 'improved'
  return 'noise'
}

/**
 * The interval is Gaffke's, on the differences. On 0/1 scores that is the inverted test: its tail at zero is the
 * sign-flip tail. Inverting by shifting the differences would instead claim [0, 0] from any sample in which nothing
 * moved. On graded scores the test can be sharper than the bound, and then the end that crosses zero is cut there.
 */
export function pairedChange(differences: readonly number[], level: number): PairedChange {
  const verdict = changeVerdict(differences, level)
  return {
    delta: mean(differences),
    lower: 0 - upperEnd(negated(differences), level, verdict === 'improved'),
    upper: upperEnd(differences, level, verdict === 'regressed'),
    verdict,
  }
}

function upperEnd(differences: readonly number[], level: number, fell: boolean): number {
  const rescaled = differences.map((difference) => (difference + 1) / 2)
  const bound = 2 * upperBound(rescaled, 1 - level) - 1
  return fell ? Math.min(bound, Math.max(-SLIVER, mean(differences))) : Math.max(bound, 0)
}

function negated(differences: readonly number[]): number[] {
  return differences.map((difference) => -difference)
}
