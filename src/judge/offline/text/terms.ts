import { groupBy } from '../../../core/collections.js'
import { numberKey } from './numbers.js'
import { remembered } from './remembered.js'
import { UNIT_SIGN, unitKey } from './units.js'
import {
  CLAUSE_OPENERS,
  EXCLUDERS,
  EXCLUDING_PAIRS,
  FRAMING_WORDS,
  FUNCTION_WORDS,
  NEGATED_WORDS,
  NEGATORS,
} from './vocabulary.js'
import { stem, tokenise } from './words.js'

/** A word that carries meaning. */
export interface Term {
  /** The stem, or a number's digits. Terms with one key count as the same word. */
  key: string
  word: string
  /** `framing` words introduce a statement ("according to the following article") and seldom are part of it. */
  kind: 'word' | 'name' | 'number' | 'framing'
  /** `denied`: a negation points at this word. `negative`: it stands in a clause with a negation. */
  polarity: 'positive' | 'negative' | 'denied'
  /** Its clause's place in the sentence. */
  clause: number
  /** What a number counts. */
  unit?: number
}

/** These are as often pronouns or "firstly" as they are counts. */
const LOOSE_NUMBERS = /^(?:one|first|second|third|од[ин])/
/** "Not only" and "whether or not" deny nothing. */
const AFTER_IDLE_NEGATOR = /^(?:only|just|matter|doubt|только|просто)$/

const PUNCTUATION = /^[ ,;:()—、]/
const SIGN = new RegExp(UNIT_SIGN)

const MAX_CACHED_SENTENCES = 2000

/** Several metrics read each sentence of a reply, and many cases retrieve the same article. */
export const termsOf: (sentence: string) => Term[] = remembered(MAX_CACHED_SENTENCES, readTerms)

function readTerms(sentence: string): Term[] {
  const clauses: string[][] = [[]]
  const tokens = tokenise(sentence)
  for (const [index, token] of tokens.entries()) {
    const isPunctuation = PUNCTUATION.test(token)
    if (isPunctuation && isDetachedDenial(tokens, index)) continue
    if (isPunctuation || opensClause(tokens, index)) clauses.push([])
    if (!isPunctuation) clauses.at(-1)?.push(token)
  }
  return clauses.flatMap(clauseTerms)
}

export function clausesOf(terms: Term[]): Term[][] {
  return [...groupBy(terms, (term) => term.clause).values()]
}

export function keysOf(text: string): Set<string> {
  return new Set(termsOf(text).map((term) => term.key))
}

/** "Export to PDF: no" denies what comes before the colon. */
function isDetachedDenial(tokens: string[], mark: number): boolean {
  return mark === tokens.length - 2 && tokens[mark] !== ',' && NEGATORS.has(tokens[mark + 1]?.toLowerCase() ?? '')
}

function opensClause(tokens: string[], index: number): boolean {
  const word = tokens[index]?.toLowerCase() ?? ''
  if (word !== 'and' && word !== 'и') return CLAUSE_OPENERS.has(word)
  // In "it is saved and can not be edited" the negation leaves the first half alone.
  return tokens.slice(index + 1, index + 4).some((next) => NEGATORS.has(next))
}

function clauseTerms(tokens: string[], clause: number): Term[] {
  const words = tokens.map((token) => token.toLowerCase().replaceAll('ё', 'е'))
  const terms: Term[] = []
  let isNegative = false
  let deniesNext = false
  for (const [index, word] of words.entries()) {
    if (NEGATORS.has(word)) {
      if (words[index - 1] === 'or' || AFTER_IDLE_NEGATOR.test(words[index + 1] ?? '')) continue
      isNegative = deniesNext = true
    } else if (EXCLUDERS.has(word) || EXCLUDING_PAIRS.get(word) === (words[index + 1] ?? '')) {
      deniesNext = true
    } else if (!(FUNCTION_WORDS.has(word) || SIGN.test(word)) || isMonthOfMay(tokens, index)) {
      const denied = NEGATED_WORDS.exec(word)?.[1]
      if (denied) isNegative = deniesNext = true
      const isCapitalised = index > 0 && /^[A-ZА-ЯЁ]/.test(tokens[index] ?? '')
      const { key, kind } = classify(denied ?? word, isCapitalised)
      const unit = kind === 'number' ? unitAt(words, index) : undefined
      terms.push({ key, word, kind, polarity: deniesNext ? 'denied' : 'positive', clause, unit })
      deniesNext = false
    }
  }
  // A negation at the end points back: "оплаты картой нет".
  const last = terms.at(-1)
  if (deniesNext && last) last.polarity = 'denied'
  if (isNegative) for (const term of terms) if (term.polarity === 'positive') term.polarity = 'negative'
  return terms
}

/** Chinese may put a measure word between a number and its unit: 3个月. */
function unitAt(words: string[], number: number): number | undefined {
  const [before = '', after = '', next = ''] = [words[number - 1], words[number + 1], words[number + 2]]
  return unitKey(after === '个' ? next : after.replace(/^个/, '')) ?? (SIGN.test(before) ? unitKey(before) : undefined)
}

function isMonthOfMay(tokens: string[], index: number): boolean {
  return tokens[index] === 'May' && (index > 0 || /^\d/.test(tokens[index + 1] ?? ''))
}

function classify(word: string, isCapitalised: boolean): Pick<Term, 'key' | 'kind'> {
  const digits = numberKey(word)
  if (digits) return { key: digits, kind: LOOSE_NUMBERS.test(word) ? 'word' : 'number' }
  if (isCapitalised) return { key: stem(word), kind: 'name' }
  return { key: stem(word), kind: FRAMING_WORDS.has(word) ? 'framing' : 'word' }
}
