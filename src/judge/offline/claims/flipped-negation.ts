import { clausesOf, type Term } from '../text/terms.js'
import { countIn, type Passage, SAME_MATTER } from './source.js'

/** The passage that denies what the claim affirms, or the reverse. `passages` are the closest to it, best first. */
export function findFlippedNegation(claim: Term[], passages: Passage[]): Passage | undefined {
  const hasNegation = (terms: Term[]): boolean => terms.some(({ polarity }) => polarity !== 'positive')
  if (!hasNegation(claim) && !passages.some(({ terms }) => hasNegation(terms))) return undefined
  return (
    flippedQuote(claim, passages) ??
    flippedClause(claim, passages) ??
    flippedWord(claim, passages) ??
    droppedDenial(claim, passages) ??
    affirmedException(claim, passages)
  )
}

/** "It covers delivery" where the source says "It covers goods but does not cover delivery". */
function affirmedException(claim: Term[], passages: Passage[]): Passage | undefined {
  const affirmed = new Set(claim.flatMap(({ key, polarity }) => (polarity === 'positive' ? key : [])))
  const isOnlyNegated = (term: Term): boolean =>
    term.polarity === 'negative' && !passages.some(({ byKey }) => byKey.get(term.key)?.has('positive'))
  return passages.slice(0, 1).find(({ terms }) =>
    clausesOf(terms).some((clause) => {
      const shared = clause.filter(({ key }) => affirmed.has(key))
      return shared.some(({ polarity }) => polarity === 'denied') && shared.some(isOnlyNegated)
    }),
  )
}

/**
 * The source denies a word right after the same word as in the claim, and nowhere says that pair plainly. This holds
 * where the word also occurs undenied, or the claim keeps another negation.
 */
function droppedDenial(claim: Term[], passages: Passage[]): Passage | undefined {
  const pairsWhere = ({ terms }: Passage, isDenied: boolean): string[] =>
    terms.flatMap(({ polarity }, at) => ((polarity === 'denied') === isDenied ? pairAt(terms, at) : []))
  const denials = passages.map((passage) => ({ passage, pairs: new Set(pairsWhere(passage, true)) }))
  if (denials.every(({ pairs }) => pairs.size === 0)) return undefined
  const plain = new Set(passages.flatMap((passage) => pairsWhere(passage, false)))
  for (const clause of clausesOf(claim)) {
    const denied = clause.filter((term) => term.polarity === 'denied')
    const affirmed = clause.flatMap(({ polarity }, at) => (at > 0 && polarity !== 'denied' ? pairAt(clause, at) : []))
    const rival = denials.find(
      ({ passage, pairs }) =>
        affirmed.some((pair) => pairs.has(pair) && !plain.has(pair)) &&
        // In "no reserve can be edited" the denial has only moved to another word.
        denied.every(({ key }) => passage.byKey.get(key)?.has('denied')),
    )
    if (rival) return rival.passage
  }
  return undefined
}

const pairAt = (terms: Term[], at: number): string => `${terms[at - 1]?.key} ${terms[at]?.key}`

/** A paraphrase may match no one sentence. Still, what one side denies the other must negate somewhere. */
function flippedWord(claim: Term[], passages: Passage[]): Passage | undefined {
  const isEchoed = (term: Term): boolean => passages.some((passage) => agrees(passage, term))
  for (const clause of clausesOf(claim)) {
    const negated = clause.filter((term) => term.polarity !== 'positive')
    if (negated.length > 0 && !negated.some(isEchoed)) return passages[0]
  }
  const affirmed = claim.filter((term) => term.polarity === 'positive' && !isEchoed(term))
  return passages.find(({ byKey }) => affirmed.some(({ key }) => byKey.get(key)?.has('denied')))
}

function agrees(passage: Passage, { key, polarity }: Pick<Term, 'key' | 'polarity'>): boolean {
  const there = passage.byKey.get(key)
  if (!there) return false
  return polarity === 'positive' ? there.has('positive') : there.has('negative') || there.has('denied')
}

/** A claim that repeats a sentence word for word must have as many denials, even of a word that occurs twice. */
function flippedQuote(claim: Term[], passages: Passage[]): Passage | undefined {
  const denials = (terms: Term[]): number => terms.filter((term) => term.polarity === 'denied').length
  const quoted = passages.filter(
    ({ terms }) => terms.length === claim.length && terms.every((term, index) => term.key === claim[index]?.key),
  )
  return quoted.some(({ terms }) => denials(terms) === denials(claim)) ? undefined : quoted[0]
}

function flippedClause(claim: Term[], passages: Passage[]): Passage | undefined {
  for (const clause of clausesOf(claim)) {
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
    if (passage) return passage
  }
  return undefined
}

function differsByNegation(clause: Term[], passage: Passage): boolean {
  // "It does not cover delivery" and "It covers goods, but not delivery" put one denial on different words.
  if (clause.some(({ key, polarity }) => polarity !== 'positive' && passage.byKey.get(key)?.has('denied'))) return false
  let flipped = 0
  for (const { key, polarity } of clause) {
    const there = passage.byKey.get(key)
    if (!there || agrees(passage, { key, polarity })) continue
    if (polarity === 'denied' || there.has('denied')) return true
    flipped++
  }
  return flipped * 2 > countIn(passage, clause)
}
