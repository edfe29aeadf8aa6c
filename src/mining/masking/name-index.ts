import { GIVEN_NAMES, NOT_NAMES, ROLE_WORDS, SURNAMES, VOCATIVES, WORD_FORMS, WORD_NAMES } from './name-lists.js'
import { inCyrillic, russianForms } from './russian-forms.js'

/**
 * What it takes for a word to count as a name. `always`: nothing. `capital`: a capital letter. `inside`: a capital
 * that no sentence start explains. `address`: someone is addressed by it, or it stands beside another name.
 */
type Evidence = 'always' | 'capital' | 'inside' | 'address'

export interface NameIndex {
  /** By `nameKey`. */
  evidence: Map<string, Evidence>
  /** The words that the texts mostly write in lower case. */
  ordinary: Set<string>
}

/** A word of a script that uses spaces. With digits and underscores, so that no identifier is cut in two. */
export const WORD =
  /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Armenian}\p{sc=Georgian}\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Hangul}\p{M}\d_]+/gu

const SURNAME = /^.{3,}(?:[ое]ва?|ина?|[сц]к(?:ий|ая)|нко|[ую]к|ян|дзе|швили|[oe]va?|ina?|sk(?:y|iy|ii|i|aya)|nko)$/
/** Endings that surnames share with nouns: "ноутбук", "витрина". */
const NOUN_ENDING = /(?:ина?|ук|ян|in)$/
const STRENGTH: Evidence[] = ['address', 'inside', 'capital', 'always']

export const nameKey = (word: string): string => word.toLowerCase().replaceAll('ё', 'е')

const partsOf = (name: string): string[] => (name.normalize().match(WORD) ?? []).map(nameKey)
const hasCase = (word: string): boolean => word !== word.toUpperCase()

export function indexNames(
  displayNames: readonly string[],
  certainNames: readonly string[],
  texts: Iterable<string>,
): NameIndex {
  const ordinary = ordinaryWords(texts)
  const evidence = new Map<string, Evidence>()
  const add = (name: string, needed: Evidence): void => {
    for (const form of russianForms(name)) {
      // Short forms collide with other words: "Ира" and "ире", "Ann" and "ann".
      const level = needed === 'always' && form.length < 4 && hasCase(form) ? 'capital' : needed
      if (STRENGTH.indexOf(level) > STRENGTH.indexOf(evidence.get(form) as Evidence)) evidence.set(form, level)
    }
  }
  for (const name of GIVEN_NAMES) add(name, 'always')
  for (const name of WORD_NAMES) add(name, 'inside')
  for (const form of WORD_FORMS) evidence.set(form, 'inside')
  const givenNames = new Set(evidence.keys())
  for (const name of SURNAMES) add(name, 'capital')
  for (const form of VOCATIVES) evidence.set(form, 'address')

  for (const displayName of displayNames) {
    const parts = partsOf(displayName)
    const isPerson = parts.some((part) => givenNames.has(part))
    for (const part of parts) {
      if (part.length < 2 || givenNames.has(part) || ROLE_WORDS.has(part) || !/\p{L}{2}/u.test(part)) continue
      const isSurname = isPerson && SURNAME.test(part)
      // Lower case says nothing about a nickname with digits, or in a script that has no capitals.
      const mayBeWord = hasCase(part) && !/[\d_]/.test(part) && (!isSurname || NOUN_ENDING.test(part))
      add(part, mayBeWord && russianForms(part).some((form) => ordinary.has(form)) ? 'address' : 'always')
      if (isSurname) add(inCyrillic(part), 'capital')
    }
  }
  for (const part of certainNames.flatMap(partsOf)) add(part, 'always')
  for (const form of NOT_NAMES) evidence.delete(form)
  return { evidence, ordinary }
}

function ordinaryWords(texts: Iterable<string>): Set<string> {
  const lowerCaseLead = new Map<string, number>()
  for (const text of texts) {
    for (const word of text.match(WORD) ?? []) {
      const key = nameKey(word)
      lowerCaseLead.set(key, (lowerCaseLead.get(key) ?? 0) + (word === word.toLowerCase() ? 1 : -1))
    }
  }
  // One lower-case use may be a name typed in haste.
  return new Set([...lowerCaseLead].filter(([, lead]) => lead > 1).map(([word]) => word))
}
