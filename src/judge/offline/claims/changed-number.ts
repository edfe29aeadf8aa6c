import { groupBy } from '../../../core/collections.js'
import { timeUnitKey } from '../text/numbers.js'
import type { Term } from '../text/terms.js'
import { countIn, type Passage, SAME_MATTER } from './source.js'

interface Changed {
  word: string
  passage: Passage
}

/** A number that the source has, but not in this place. `passages` are the closest to the claim, best first. */
export function findChangedNumber(claim: Term[], passages: Passage[]): Changed | undefined {
  return replacedNumber(claim, passages) ?? misplacedNumber(claim, passages) ?? changedUnit(claim, passages)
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
  const claimed = durationsIn(claim)
  if (claimed.length === 0) return undefined
  const given = passages.flatMap((passage) => durationsIn(passage.terms).map((duration) => ({ ...duration, passage })))
  const known = new Set(given.map(({ key, unit }) => `${key} ${unit}`))
  const byNumber = groupBy(given, ({ key }) => key)
  for (const { key, unit, words } of claimed) {
    const [rival] = byNumber.get(key) ?? []
    if (rival && !known.has(`${key} ${unit}`)) return { word: words, passage: rival.passage }
  }
  return undefined
}

function durationsIn(terms: Term[]): { key: string; unit: string; words: string }[] {
  return terms.flatMap(({ key, kind, word }, index) => {
    const next = terms[index + 1]?.word ?? ''
    const unit = kind === 'number' && timeUnitKey(next)
    return unit ? { key, unit, words: `${word} ${next}` } : []
  })
}

/** The numbers that the passage has before the word that follows `claim[index]`, and after the one that precedes it. */
function numbersInPlace(passage: Passage, claim: Term[], index: number): { before: string[]; after: string[] } {
  return {
    before: passage.numbersBefore.get(claim[index + 1]?.key ?? '') ?? [],
    after: passage.numbersAfter.get(claim[index - 1]?.key ?? '') ?? [],
  }
}
