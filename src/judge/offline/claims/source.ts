import type { Term } from '../text/terms.js'
import type { Statement } from './statements.js'

/** A sentence of the source, ready for look-ups. */
export interface Passage extends Statement {
  /** The polarities with which each term occurs. */
  byKey: Map<string, Set<Term['polarity']>>
  /** The numbers that stand just before a term, and just after it. */
  numbersBefore: Map<string, string[]>
  numbersAfter: Map<string, string[]>
}

/** A word this common tells sentences apart no better, and the cap keeps a look-up's time independent of the source. */
const MAX_ENTRIES_PER_KEY = 40
const CANDIDATES = 6
const MAX_SENTENCE_TERMS = 200
const OPENS_WITH_PRONOUN = /^(?:it|they|he|she|он|она|оно|они) /i

/** The share of a claim's terms from which a sentence counts as speaking of the same thing. */
export const SAME_MATTER = 0.5

/** Short enough to compare each term with each. A longer text is an unpunctuated dump rather than a sentence. */
export function areComparable(claim: Term[], passage: Passage): boolean {
  return Math.max(claim.length, passage.terms.length) <= MAX_SENTENCE_TERMS
}

export function countIn(passage: Passage, terms: Term[]): number {
  return terms.filter((term) => passage.byKey.has(term.key)).length
}

/** Text that claims are checked against, indexed by term and by pair of neighbouring terms. */
export class Source {
  readonly #sentences: Statement[] = []
  /** Places in `#sentences`. */
  readonly #index = new Map<string, number[]>()
  readonly #byText = new Map<string, Statement>()
  readonly #passages: Passage[] = []

  constructor(sentences: Statement[]) {
    for (const [place, given] of sentences.entries()) {
      const sentence = withSubject(given, this.#sentences.at(-1)?.terms[0])
      this.#sentences.push(sentence)
      this.#byText.set(given.text, given)
      for (const key of indexKeys(sentence.terms)) addEntry(this.#index, key, place)
    }
  }

  has(key: string): boolean {
    return this.#index.has(key)
  }

  /** It has this very sentence, and no lead-in denies one of the two alone. */
  quotes({ text, terms }: Statement): boolean {
    return terms.length > 0 && this.#byText.get(text)?.terms[0]?.polarity === terms[0]?.polarity
  }

  /** The few sentences that share most with `terms`, best first. */
  closest(terms: Term[]): Passage[] {
    const overlaps = new Map<number, number>()
    // Numbers only break ties, so that a wrong number does not lead to the sentence that it was taken from.
    const wordKeys = indexKeys(terms.filter((term) => term.kind !== 'number'))
    for (const key of indexKeys(terms)) {
      const weight = wordKeys.has(key) ? 1 : 0.1
      for (const place of this.#index.get(key) ?? []) overlaps.set(place, (overlaps.get(place) ?? 0) + weight)
    }
    const overlap = (place: number): number => overlaps.get(place) as number
    const length = (place: number): number => (this.#sentences[place] as Statement).terms.length
    const best = firstFew(overlaps.keys(), (a, b) => overlap(b) - overlap(a) || length(a) - length(b))
    return best.map((place) => (this.#passages[place] ??= toPassage(this.#sentences[place] as Statement)))
  }
}

/** What a stable sort would put first, without the cost of sorting the rest. */
function firstFew(places: Iterable<number>, compare: (a: number, b: number) => number): number[] {
  const best: number[] = []
  for (const place of places) {
    const rank = best.findLastIndex((other) => compare(other, place) <= 0) + 1
    if (rank < CANDIDATES) best.splice(rank, 0, place)
    if (best.length > CANDIDATES) best.pop()
  }
  return best
}

/** "They expire" is taken to be about whatever the sentence before it began with. */
function withSubject(sentence: Statement, subject: Term | undefined): Statement {
  const [first] = sentence.terms
  if (!first || !subject || subject.kind === 'number' || !OPENS_WITH_PRONOUN.test(sentence.text)) return sentence
  const polarity = first.polarity === 'positive' ? 'positive' : 'negative'
  return { ...sentence, terms: [{ ...subject, polarity }, ...sentence.terms] }
}

function toPassage(sentence: Statement): Passage {
  const passage: Passage = { ...sentence, byKey: new Map(), numbersBefore: new Map(), numbersAfter: new Map() }
  for (const [index, { key, kind, polarity }] of sentence.terms.entries()) {
    passage.byKey.set(key, (passage.byKey.get(key) ?? new Set<Term['polarity']>()).add(polarity))
    if (kind !== 'number') continue
    const [previous, next] = [sentence.terms[index - 1], sentence.terms[index + 1]]
    if (next) addEntry(passage.numbersBefore, next.key, key)
    if (previous) addEntry(passage.numbersAfter, previous.key, key)
  }
  return passage
}

function addEntry<Entry>(index: Map<string, Entry[]>, key: string, entry: Entry): void {
  const entries = index.get(key)
  if (!entries) index.set(key, [entry])
  else if (entries.length < MAX_ENTRIES_PER_KEY) entries.push(entry)
}

function indexKeys(terms: Term[]): Set<string> {
  const keys = new Set<string>()
  for (const [index, { key }] of terms.entries()) {
    keys.add(key)
    if (index > 0) keys.add(`${terms[index - 1]?.key} ${key}`)
  }
  return keys
}
