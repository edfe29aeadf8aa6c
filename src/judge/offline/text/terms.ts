import { numberKey } from './numbers.js'
import { remembered } from './remembered.js'
import { CLAUSE_OPENERS, EXCLUDERS, FRAMING_WORDS, FUNCTION_WORDS, NEGATED_WORDS, NEGATORS } from './vocabulary.js'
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
}

/** These are as often pronouns or "firstly" as they are counts. */
const LOOSE_NUMBERS = /^(?:one|first|second|third|од[ин])/
/** "Not only" and "whether or not" deny nothing. */
const AFTER_IDLE_NEGATOR = /^(?:only|just|matter|doubt|только|просто)$/

const MAX_CACHED_SENTENCES = 2000

/** Several metrics read each sentence of a reply, and many cases retrieve the same article. */
export const termsOf: (sentence: string) => Term[] = remembered(MAX_CACHED_SENTENCES, readTerms)

function readTerms(sentence: string): Term[] {
  const clauses: string[][] = [[]]
  const tokens = tokenise(sentence)
  for (const [index, token] of tokens.entries()) {
    const isPunctuation = /^[ ,;:()—、]/.test(token)
    if (isPunctuation || opensClause(tokens, index)) clauses.push([])
    if (!isPunctuation) clauses.at(-1)?.push(token)
  }
  return clauses.flatMap(clauseTerms)
}

export function keysOf(text: string): Set<string> {
  return new Set(termsOf(text).map((term) => term.key))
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
    } else if (EXCLUDERS.has(word)) {
      deniesNext = true
    } else if (!FUNCTION_WORDS.has(word) || isMonthOfMay(tokens, index)) {
      const denied = NEGATED_WORDS.exec(word)?.[1]
      if (denied) isNegative = deniesNext = true
      const isCapitalised = index > 0 && /^[A-ZА-ЯЁ]/.test(tokens[index] ?? '')
      const { key, kind } = classify(denied ?? word, isCapitalised)
      terms.push({ key, word, kind, polarity: deniesNext ? 'denied' : 'positive', clause })
      deniesNext = false
    }
  }
  // A negation at the end points back: "оплаты картой нет".
  const last = terms.at(-1)
  if (deniesNext && last) last.polarity = 'denied'
  if (isNegative) for (const term of terms) if (term.polarity === 'positive') term.polarity = 'negative'
  return terms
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
