import { groupBy } from '../../../core/collections.js'
import { clausesOf, type Term } from '../text/terms.js'
import { areComparable, countIn, type Passage, SAME_MATTER } from './source.js'

interface Changed {
  word: string
  passage: Passage
}

/** A number that the source has, but not in this place. `passages` are the closest to the claim, best first. */
export function findChangedNumber(claim: Term[], passages: Passage[]): Changed | undefined {
  return (
    misquotedNumber(claim, passages) ??
    replacedNumber(claim, passages) ??
    misplacedNumber(claim, passages) ??
    changedUnit(claim, passages) ??
    borrowedNumber(claim, passages)
  )
}

/** A claim that repeats a sentence word for word must repeat its numbers, even one that the sentence has elsewhere. */
function misquotedNumber(claim: Term[], passages: Passage[]): Changed | undefined {
  const quoted = passages.filter(
    ({ terms }) =>
      terms.length === claim.length &&
      terms.every(({ key, kind }, at) => key === claim[at]?.key || (kind === 'number' && claim[at]?.kind === kind)),
  )
  const changed = quoted.map(({ terms }) => claim.find(({ key }, at) => key !== terms[at]?.key))
  return quoted[0] && changed[0] && changed.every(Boolean) ? { word: changed[0].word, passage: quoted[0] } : undefined
}

/** The sentence on this very matter has another number in its place. */
function replacedNumber(claim: Term[], [best, ...others]: Passage[]): Changed | undefined {
  const words = claim.filter((term) => term.kind !== 'number')
  if (!best || countIn(best, words) < SAME_MATTER * words.length) return undefined
  // A claim may join two sentences, and take its number from the second.
  const joined = others.filter((other) => words.some(({ key }) => other.byKey.has(key) && !best.byKey.has(key)))
  const claimed = new Set(claim.map((term) => term.key))
  const changed = claim.find(({ key, kind }, index) => {
    if (kind !== 'number' || joined.some((passage) => passage.byKey.has(key))) return false
    const { before, after } = numbersInPlace(best, claim, index)
    const inPlace = [...before, ...after]
    const isSwapped = before.length > 0 && !inPlace.includes(key)
    return best.byKey.has(key) ? isSwapped : inPlace.some((rival) => !claimed.has(rival))
  })
  return changed && { word: changed.word, passage: best }
}

/** A close sentence has another number between the same two words, and none has this number beside either. */
function misplacedNumber(claim: Term[], passages: Passage[]): Changed | undefined {
  for (const [index, { key, kind, word }] of claim.entries()) {
    if (kind !== 'number') continue
    const places = passages.map((passage) => ({ passage, ...numbersInPlace(passage, claim, index) }))
    if (places.some(({ before, after }) => before.includes(key) || after.includes(key))) continue
    const rival = places.find(({ before, after }) => before.some((number) => after.includes(number)))
    if (rival) return { word, passage: rival.passage }
  }
  return undefined
}

/** "30 weeks" where the source counts only 30 of another unit. */
function changedUnit(claim: Term[], passages: Passage[]): Changed | undefined {
  const counts = (terms: Term[]): Term[] => terms.filter(({ unit }) => unit !== undefined)
  const given = passages.flatMap((passage) => counts(passage.terms).map(({ key, unit }) => ({ key, unit, passage })))
  const known = new Set(given.map(({ key, unit }) => `${key} ${unit}`))
  const byNumber = groupBy(given, ({ key }) => key)
  for (const { key, unit, word } of counts(claim)) {
    const [rival] = byNumber.get(key) ?? []
    if (rival && !known.has(`${key} ${unit}`)) return { word, passage: rival.passage }
  }
  return undefined
}

/** "Pro costs $10" where the source says "Basic costs $10, and Pro costs $25". */
function borrowedNumber(claim: Term[], [best]: Passage[]): Changed | undefined {
  if (!best || !areComparable(claim, best)) return undefined
  for (const clause of clausesOf(claim)) {
    const [number, another] = clause.filter(({ kind }) => kind === 'number')
    if (number?.unit === undefined || another || !best.byKey.has(number.key)) continue
    const likeness = (theirs: Term[]): number =>
      clause.filter((term) => term !== number && theirs.some(({ key }) => key === term.key)).length
    const counting = clausesOf(best.terms).filter((theirs) => theirs.some(({ unit }) => unit === number.unit))
    const own = counting.filter((theirs) => theirs.some(({ key }) => key === number.key)).map(likeness)
    if (own.length > 0 && counting.some((theirs) => likeness(theirs) > Math.max(...own)))
      return { word: number.word, passage: best }
  }
  return undefined
}

/** The numbers that the passage has before the word that follows `claim[index]`, and after the one that precedes it. */
function numbersInPlace(passage: Passage, claim: Term[], index: number): { before: string[]; after: string[] } {
  return {
    before: passage.numbersBefore.get(claim[index + 1]?.key ?? '') ?? [],
    after: passage.numbersAfter.get(claim[index - 1]?.key ?? '') ?? [],
  }
}
