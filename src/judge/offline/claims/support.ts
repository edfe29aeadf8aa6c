import { sum, unique } from '../../../core/collections.js'
import type { Claim } from '../../../core/judge.js'
import { clausesOf, type Term } from '../text/terms.js'
import { findChangedNumber } from './changed-number.js'
import { findChangedPath } from './changed-path.js'
import { findFlippedNegation } from './flipped-negation.js'
import { findOppositeWord } from './opposite-word.js'
import type { Passage, Source } from './source.js'
import type { Statement } from './statements.js'

export interface Standard {
  /** The share of the claim's terms that the source must hold. */
  minShare: number
  /** Keys that prove nothing either way, such as those of the question. */
  given?: ReadonlySet<string>
  /** How many sentences that share may be gathered from. Any number by default. */
  within?: number
}

/** A paraphrase changes ordinary words and keeps names, so a name that is not in the source counts for more. */
const ABSENT_NAME_WEIGHT = 2
/** A clause of this many terms, none of them in the source, is an addition however well the rest is backed. */
const ADDED_CLAUSE_LENGTH = 3
const MAX_EVIDENCE_LENGTH = 400

/** Supported when enough of the claim's terms and all its numbers are in the source, and nothing there conflicts. */
export function checkSupport(statement: Statement, source: Source, { minShare, given, within }: Standard): Claim {
  const { text, terms } = statement
  if (source.quotes(statement)) return { text, supported: true, reason: 'word for word', evidence: asEvidence(text) }
  const isAbsent = (term: Term): boolean => !source.has(term.key)
  const telling = terms.filter((term) => !given?.has(term.key) && !(term.kind === 'framing' && isAbsent(term)))
  const weighed = telling.length > 0 ? telling : terms
  const absent = weighed.filter(isAbsent)
  const found = weighed.length - absent.length
  const lacking = sum(absent.map((term) => (term.kind === 'name' ? ABSENT_NAME_WEIGHT : 1)))
  if (found === 0 || found / (found + lacking) < minShare) return notFound(text, absent)

  const numbers = absent.filter((term) => term.kind === 'number')
  if (numbers.length > 0) return notFound(text, numbers)
  for (const clause of clausesOf(weighed)) {
    if (clause.length >= ADDED_CLAUSE_LENGTH && clause.every(isAbsent)) return notFound(text, clause)
  }

  const passages = source.closest(terms)
  const nearest = passages.slice(0, within)
  const scattered = within ? weighed.filter(({ key }) => !nearest.some(({ byKey }) => byKey.has(key))) : []
  if (1 - scattered.length / weighed.length < minShare) return notFound(text, scattered)
  const decide = (supported: boolean, reason: string, passage?: Passage): Claim => ({
    text,
    supported,
    reason,
    evidence: passage && asEvidence(passage.text),
  })
  const changed = findChangedNumber(terms, passages)
  if (changed)
    return decide(false, `the source has another number or unit in place of ${changed.word}`, changed.passage)
  const moved = findChangedPath(text, passages)
  if (moved) return decide(false, 'the source gives another menu path', moved)
  const flipped = findFlippedNegation(terms, passages)
  if (flipped) return decide(false, 'the claim and its source differ by a negation', flipped)
  const opposed = findOppositeWord(terms, passages)
  if (opposed) return decide(false, 'the source has an opposite word or another name in its place', opposed)
  return decide(true, `key words found: ${found} of ${weighed.length}`, passages[0])
}

const asEvidence = (sentence: string): string => sentence.slice(0, MAX_EVIDENCE_LENGTH)

function notFound(text: string, absent: Term[]): Claim {
  const words = unique(absent.map((term) => term.word)).slice(0, 6)
  return { text, supported: false, reason: words.length > 0 ? `not found: ${words.join(', ')}` : 'it has no key words' }
}
