import type { Outcome, Score, ScoreDetail } from '../core/score.js'
import { EMPTY_REPLY } from '../metrics/wording.js'
import type { Check, Graded } from './definition.js'

/** What a case records for one of a matcher's metrics. */
export function outcomeOf(
  metric: string,
  graded: Graded,
  check: Check<string>,
  isNot: boolean,
): { outcome: Outcome; detail?: ScoreDetail } {
  const exemption = check.exempt?.[metric]
  if (exemption) return { outcome: { status: 'exempt', reason: exemption } }
  if ('stepFailure' in graded) return { outcome: { status: 'scored', value: 0, reason: graded.stepFailure } }
  if ('judgeError' in graded) {
    const { message, rawReply } = graded.judgeError
    return {
      outcome: { status: 'judge_error', reason: message },
      detail: rawReply === undefined ? undefined : { rawJudgeReply: rawReply },
    }
  }
  const plain = graded.scores[metric] as Score
  // Negated or not, saying nothing is no way to score.
  const { detail, ...score } = isNot && plain.reason !== EMPTY_REPLY.reason ? negated(plain) : plain
  return { outcome: { status: 'scored', ...score }, detail }
}

/** Drops what confusion matrices and stale-reference flags would read the wrong way round. */
function negated({ value, reason, detail }: Score): Score {
  return { value: 1 - value, reason: `negated: ${reason}`, detail: detail && { ...detail, checkedAgainst: undefined } }
}
