import type { ClaimComparison } from '../core/judge.js'
import type { Score } from '../core/score.js'
import { clampToUnit, f1 } from './arithmetic.js'
import { isBlank } from './blank.js'
import { type CheckedJudge, together } from './checked-judge.js'
import { clauses, EMPTY_REPLY, quoteSome } from './wording.js'

/** As in RAGAS. The cosine takes the rest. */
const CLAIM_WEIGHT = 0.75

/** 0.75 × claim F1 + 0.25 × cosine. */
export function answerCorrectness({ claims, missed }: ClaimComparison, cosine: number, reference: string): Score {
  const extra = claims.filter((claim) => !claim.supported).map((claim) => claim.text)
  const claimF1 = f1(claims.length - extra.length, extra.length, missed.length)
  const similarity = clampToUnit(cosine)
  return {
    value: CLAIM_WEIGHT * claimF1 + (1 - CLAIM_WEIGHT) * similarity,
    reason: clauses(
      `claim F1 ${claimF1.toFixed(2)}, similarity ${similarity.toFixed(2)}`,
      claims.length === 0 && 'the reply makes no claims',
      missed.length > 0 && `left out: ${quoteSome(missed)}`,
      extra.length > 0 && `not in the reference: ${quoteSome(extra)}`,
    ),
    detail: { claims, missed, similarity, checkedAgainst: { reference } },
  }
}

export async function judgeCorrectness(
  judge: CheckedJudge,
  task: { answer: string; reference: string; question?: string },
): Promise<Score> {
  if (isBlank(task.answer)) return EMPTY_REPLY
  const [comparison, cosines] = await together(
    judge.compareClaims(task),
    judge.similarities([task.answer], [task.reference]),
  )
  return answerCorrectness(comparison, cosines[0]?.[0] as number, task.reference)
}
