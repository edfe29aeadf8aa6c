import type { CaseRecord, StaleReference } from '../core/record.js'
import type { ScoreDetail } from '../core/score.js'

/**
 * Flags an answer whose every claim the knowledge base supports, and that either says something in place of what the
 * reference says or mostly goes beyond it. Leaving things out or adding a remark is no sign of an old reference.
 */
export function findStaleReference({ reply, scores, details = {} }: CaseRecord): StaleReference | undefined {
  // Metrics are told apart by their details, because a suite may rename them.
  const graded = Object.entries(details).flatMap(([metric, detail]): (ScoreDetail & { value: number })[] => {
    const outcome = scores[metric]
    return outcome?.status === 'scored' && outcome.step === undefined ? [{ ...detail, value: outcome.value }] : []
  })
  const support = graded.find(({ checkedAgainst, value }) => checkedAgainst === 'contexts' && value === 1)?.claims
  if (!reply || !support) return undefined

  for (const { checkedAgainst, claims = [], missed = [] } of graded) {
    const beyond = claims.filter((claim) => !claim.supported).length
    const departs = (beyond > 0 && missed.length > 0) || beyond > claims.length / 2
    if (departs && typeof checkedAgainst === 'object') {
      return { reference: checkedAgainst.reference, answer: reply.text, claims: support }
    }
  }
  return undefined
}
