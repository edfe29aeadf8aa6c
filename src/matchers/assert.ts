import { JudgeError } from '../core/errors.js'
import type { Score } from '../core/score.js'
import type { Check, Graded, MatcherOptions } from './definition.js'

export interface Result {
  pass: boolean
  message(): string
}

/** Keeps 0.75 + 0.25 × 0.9999999999999999 from failing `min: 1`. */
const ROUNDING = 1e-9

/** The result of a matcher in an ordinary test. With no score there is nothing to negate, so `.not` fails too. */
export function assertScores(
  graded: Graded,
  check: Check<string>,
  { name, isNot, min }: { name: string; isNot: boolean; min: MatcherOptions['min'] },
): Result {
  const hint = `expect(received)${isNot ? '.not' : ''}.${name}(expected)`
  if ('stepFailure' in graded) return { pass: isNot, message: () => `${hint}: ${graded.stepFailure}` }
  if ('judgeError' in graded) {
    const { message, rawReply, cause } = graded.judgeError
    throw new JudgeError(`${hint}: no decision from the judge: ${message}`, { rawReply, cause })
  }

  const comparisons = Object.entries({ ...check.min, ...(typeof min === 'object' && min) })
    .filter(([metric]) => !check.exempt?.[metric])
    .map(([metric, ownMin]) => {
      const least = typeof min === 'number' ? min : (ownMin as number)
      const { value, reason } = graded.scores[metric] as Score
      const passes = value >= least - ROUNDING
      const comparison = `${passes ? 'reaches' : 'is below'} min ${least}`
      return { passes, line: `${metric} ${Number(value.toFixed(4))} ${comparison}: ${reason}` }
    })
  const pass = comparisons.every(({ passes }) => passes)
  const lines = comparisons.filter(({ passes }) => passes === pass).map(({ line }) => line)
  return { pass, message: () => [hint, ...lines].join('\n  ') }
}
