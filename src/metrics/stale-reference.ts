import type { CaseRecord, StaleReference } from '../core/record.js'
import type { ScoreDetail } from '../core/score.js'

/** Below this, extra claims alone have cost an answer enough to question a reference that it otherwise covers. */
const LOSING_SCORE = 0.7

/**
 * Flags an answer whose every claim the knowledge base supports, and that loses points for claims that the reference
 * lacks. An answer that only leaves things out is incomplete, which is no fault of the reference.
 */
export function findStaleReference({ reply, scores, details = {} }: CaseRecord): StaleReference | undefined {
  // Metrics are told apart by their details, because a suite may rename them.
  const graded = Object.entries(details).flatMap(([metric, detail]): (ScoreDetail & { value: number })[] => {
    const outcome = scores[metric]
    return outcome?.status === 'scored' && outcome.step === undefined ? [{ ...detail, value: outcome.value }] : []
  })
  const support = graded.find(({ checkedAgainst, value }) => checkedAgainst === 'contexts' && value === 1)?.claims
  if (!reply || !support) return undefined

  for (const { checkedAgainst, claims = [], missed = [], value } of graded) {
    if (typeof checkedAgainst !== 'object' || claims.every((claim) => claim.supported)) continue
    if (missed.length > 0 || value < LOSING_SCORE) {
      return { reference: checkedAgainst.reference, answer: reply.text, claims: support }
    }
  }
  return undefined
}
