import type { Term } from '../text/terms.js'
import type { Passage } from './source.js'

/** Names the way in which a claim contradicts the sentence that it otherwise repeats. */
export function findConflict(claim: Term[], passage: Passage): string | undefined {
  return flipsNegation(claim, passage) ? 'one of the claim and its source is negated and the other is not' : undefined
}

function flipsNegation(claim: Term[], passage: Passage): boolean {
  const isPositive = (term: Term): boolean => term.polarity === 'positive'
  const pairs = claim.flatMap((term) => {
    const twins = passage.byKey.get(term.key)?.slice(0, 8)
    return twins ? [{ term, twins }] : []
  })
  const flipped = pairs.filter(({ term, twins }) => twins.every((twin) => isPositive(twin) !== isPositive(term)))
  const isDenied = (term: Term): boolean => term.polarity === 'denied'
  return flipped.length * 2 > pairs.length || flipped.some(({ term, twins }) => isDenied(term) || twins.some(isDenied))
}
