import { groupBy } from '../../../core/collections.js'
import type { Term } from '../text/terms.js'
import type { Statement } from './statements.js'

/** A sentence of the source, with its terms by key. */
export interface Passage extends Statement {
  byKey: Map<string, Term[]>
}

/** A word this common tells sentences apart no better, and the cap keeps a look-up's time independent of the source. */
const MAX_PASSAGES_PER_KEY = 40

/** Text that claims are checked against, indexed by term and by pair of neighbouring terms. */
export class Source {
  readonly #index = new Map<string, Passage[]>()

  constructor(sentences: Statement[]) {
    for (const sentence of sentences) {
      const passage = { ...sentence, byKey: groupBy(sentence.terms, (term) => term.key) }
      for (const key of indexKeys(sentence.terms)) {
        const passages = this.#index.get(key)
        if (!passages) this.#index.set(key, [passage])
        else if (passages.length < MAX_PASSAGES_PER_KEY) passages.push(passage)
      }
    }
  }

  has(key: string): boolean {
    return this.#index.has(key)
  }

  /** The sentences that share most with `terms`, best first. */
  closest(terms: Term[]): { passage: Passage; overlap: number }[] {
    const overlaps = new Map<Passage, number>()
    for (const key of indexKeys(terms)) {
      for (const passage of this.#index.get(key) ?? []) overlaps.set(passage, (overlaps.get(passage) ?? 0) + 1)
    }
    return Array.from(overlaps, ([passage, overlap]) => ({ passage, overlap })).sort(
      (a, b) => b.overlap - a.overlap || a.passage.terms.length - b.passage.terms.length,
    )
  }
}

function indexKeys(terms: Term[]): Set<string> {
  const keys = new Set<string>()
  for (const [index, { key }] of terms.entries()) {
    keys.add(key)
    if (index > 0) keys.add(`${terms[index - 1]?.key} ${key}`)
  }
  return keys
}
