import { groupBy } from '../../../core/collections.js'
import type { Term } from '../text/terms.js'
import type { Passage } from './source.js'

export interface Conflict {
  reason: string
  passage: Passage
}

/** The share of a claim's terms from which a sentence counts as speaking of the same thing. */
const SAME_MATTER = 0.5

/** How a claim contradicts the sentences that it otherwise repeats. `passages` are the closest to it, best first. */
export function findConflict(claim: Term[], passages: Passage[]): Conflict | undefined {
  return changedNumber(claim, passages) ?? flippedNegation(claim, passages)
}

/** The number is somewhere in the source, but the sentence on this matter has another one in its place. */
function changedNumber(claim: Term[], [best, ...others]: Passage[]): Conflict | undefined {
  const words = claim.filter((term) => term.kind !== 'number')
  if (!best || countIn(best, words) < SAME_MATTER * words.length) return undefined
  // A claim may join two sentences, and take its number from the second.
  const joined = others.filter((other) => words.some(({ key }) => other.byKey.has(key) && !best.byKey.has(key)))
  const claimed = new Set(claim.map((term) => term.key))
  const changed = claim.find(({ key, kind }, index) => {
    if (kind !== 'number' || joined.some((passage) => passage.byKey.has(key))) return false
    const beforeNext = best.numbersBefore.get(claim[index + 1]?.key ?? '') ?? []
    const inPlace = [...beforeNext, ...(best.numbersAfter.get(claim[index - 1]?.key ?? '') ?? [])]
    const isSwapped = beforeNext.length > 0 && !inPlace.includes(key)
    return best.byKey.has(key) ? isSwapped : inPlace.some((rival) => !claimed.has(rival))
  })
  return changed && { reason: `the source has another number in place of ${changed.word}`, passage: best }
}

function flippedNegation(claim: Term[], passages: Passage[]): Conflict | undefined {
  for (const clause of groupBy(claim, (term) => term.clause).values()) {
    const counts = passages.map((passage) => countIn(passage, clause))
    const most = Math.max(...counts)
    // One word alone is too little to tell which sentence a part of a longer claim comes from.
    const isAligned = most >= SAME_MATTER * clause.length && (most > 1 || clause.length === claim.length)
    const closest = isAligned ? passages.filter((_, rank) => counts[rank] === most) : []
    // A source may say both, of different cases. A sentence that agrees on the same words settles it for the claim.
    const agreeing = closest.filter((passage) => !differsByNegation(clause, passage))
    const passage = closest.find(({ byKey }) => {
      const shared = clause.filter((term) => byKey.has(term.key))
      return !agreeing.some((other) => countIn(other, shared) === shared.length)
    })
    if (passage) return { reason: 'the claim and its source differ by a negation', passage }
  }
  return undefined
}

function differsByNegation(clause: Term[], passage: Passage): boolean {
  let flipped = 0
  for (const { key, polarity } of clause) {
    const there = passage.byKey.get(key)
    const agrees = polarity === 'positive' ? there?.has('positive') : there?.has('negative') || there?.has('denied')
    if (!there || agrees) continue
    if (polarity === 'denied' || there.has('denied')) return true
    flipped++
  }
  return flipped * 2 > countIn(passage, clause)
}

function countIn(passage: Passage, terms: Term[]): number {
  return terms.filter((term) => passage.byKey.has(term.key)).length
}
