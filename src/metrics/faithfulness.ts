import type { Claim } from '../core/judge.js'
import type { Score } from '../core/score.js'
import { plural } from '../core/text.js'
import { isBlank, isText } from './blank.js'
import type { CheckedJudge } from './checked-judge.js'
import { clauses, EMPTY_REPLY, quoteSome } from './wording.js'

/** Supported claims ÷ claims. */
function faithfulness(claims: Claim[]): Score {
  if (claims.length === 0) return { value: 0, reason: 'the reply makes no claims: it abstains or says nothing of fact' }
  const unsupported = claims.filter((claim) => !claim.supported).map((claim) => claim.text)
  const supported = claims.length - unsupported.length
  return {
    value: supported / claims.length,
    reason: clauses(
      `${supported} of ${plural(claims.length, 'claim')} supported`,
      unsupported.length > 0 && `not in the contexts: ${quoteSome(unsupported)}`,
    ),
    detail: { claims, checkedAgainst: 'contexts' },
  }
}

export async function judgeFaithfulness(
  judge: CheckedJudge,
  task: { answer: string; contexts: readonly string[]; question?: string },
): Promise<Score> {
  if (isBlank(task.answer)) return EMPTY_REPLY
  const contexts = task.contexts.filter(isText)
  if (contexts.length === 0) return { value: 0, reason: 'nothing was retrieved, so no claim has support' }
  return faithfulness(await judge.checkClaims({ answer: task.answer, contexts, question: task.question }))
}
