import { CLAUSE_OPENERS, DIGITS, EXCLUDERS, FUNCTION_WORDS, NEGATED_WORDS, NEGATORS } from './vocabulary.js'
import { canonicalNumber, stem, tokenise } from './words.js'

/** A word that carries meaning. */
export interface Term {
  /** The stem, or a number's digits. Terms with one key count as the same word. */
  key: string
  word: string
  kind: 'word' | 'name' | 'number'
  /** `denied`: a negation points at this word. `negative`: it stands in a clause with a negation. */
  polarity: 'positive' | 'negative' | 'denied'
}

/** These are as often pronouns or "firstly" as they are counts. */
const LOOSE_NUMBERS = /^(?:one|first|second|third|од[ин])/
/** "Not only" and "whether or not" deny nothing. */
const AFTER_IDLE_NEGATOR = /^(?:only|just|matter|doubt|только|просто)$/

export function termsOf(sentence: string): Term[] {
  const clauses: string[][] = [[]]
  for (const token of tokenise(sentence)) {
    const isPunctuation = /^[ ,;:()—、]/.test(token)
    if (isPunctuation || CLAUSE_OPENERS.has(token.toLowerCase())) clauses.push([])
    if (!isPunctuation) clauses.at(-1)?.push(token)
  }
  return clauses.flatMap(clauseTerms)
}

export function keysOf(text: string): Set<string> {
  return new Set(termsOf(text).map((term) => term.key))
}

function clauseTerms(tokens: string[]): Term[] {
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
    } else if (!FUNCTION_WORDS.has(word)) {
      const denied = NEGATED_WORDS.exec(word)?.[1]
      if (denied) isNegative = deniesNext = true
      const isCapitalised = index > 0 && /^[A-ZА-ЯЁ]/.test(tokens[index] ?? '')
      terms.push(toTerm(denied ?? word, isCapitalised, deniesNext))
      deniesNext = false
    }
  }
  // A negation at the end points back: "оплаты картой нет".
  const last = terms.at(-1)
  if (deniesNext && last) last.polarity = 'denied'
  if (isNegative) for (const term of terms) if (term.polarity === 'positive') term.polarity = 'negative'
  return terms
}

function toTerm(word: string, isCapitalised: boolean, isDenied: boolean): Term {
  const polarity = isDenied ? 'denied' : 'positive'
  const digits = /^\d/.test(word) ? canonicalNumber(word) : DIGITS.get(word)
  if (digits) return { key: digits, word, kind: LOOSE_NUMBERS.test(word) ? 'word' : 'number', polarity }
  return { key: stem(word), word, kind: isCapitalised ? 'name' : 'word', polarity }
}
