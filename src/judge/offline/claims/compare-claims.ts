import type { ClaimComparison } from '../../../core/judge.js'
import { Source } from './source.js'
import { claimsOf, sentencesOf } from './statements.js'
import { checkSupport } from './support.js'

export function compareClaims({ answer, reference }: { answer: string; reference: string }): ClaimComparison {
  const [given, wanted] = [claimsOf(answer), sentencesOf(reference)]
  const [inAnswer, inReference] = [new Source(given), new Source(wanted)]
  const found = wanted.map((claim) => checkSupport(claim, inAnswer, 0.5))
  const carriers = new Set(found.flatMap((claim) => (claim.supported ? claim.evidence : [])))
  return {
    claims: given.map((claim) =>
      carriers.has(claim.text) ? { text: claim.text, supported: true } : checkSupport(claim, inReference, 0.5),
    ),
    missed: found.filter((claim) => !claim.supported).map((claim) => claim.text),
  }
}
