import { stemmer as stemEnglish } from '@orama/stemmers/english'
import { stemmer as stemRussian } from '@orama/stemmers/russian'
import { plainText } from './normalise.js'
import { remembered } from './remembered.js'

const UNSPACED = '\\u0e00-\\u0e7f\\u3040-\\u30ff\\u3400-\\u9fff'
const TOKEN = new RegExp(
  [
    '\\d{1,3}(?:[, ]\\d{3}){1,6}(?!\\d)(?:\\.\\d+)?',
    '\\d+(?:[.,:]\\d+)*(?:st|nd|rd|th)?',
    // In short runs, because Intl.Segmenter takes quadratic time on Node 20.
    `([${UNSPACED}]{1,200})`,
    `(?:(?![${UNSPACED}])[\\p{L}\\p{M}]){1,60}`,
    '[,;:()—、]| [-–] ',
  ].join('|'),
  'gu',
)

/** Snowball leaves Russian words of one root apart (резерв, резервирова, резервирован); their first letters agree. */
const RUSSIAN_ROOT_LENGTH = 6
const MAX_CACHED_STEMS = 50_000

let segmenter: Intl.Segmenter | undefined

/** Words, numbers and the punctuation between clauses, in their own letter case. */
export function tokenise(text: string): string[] {
  const tokens: string[] = []
  for (const [token, unspaced] of plainText(text).matchAll(TOKEN)) {
    if (unspaced) {
      segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' })
      for (const { segment } of segmenter.segment(unspaced)) tokens.push(segment)
    } else tokens.push(token)
  }
  return tokens
}

/** Takes a word in lower case. */
export const stem: (word: string) => string = remembered(MAX_CACHED_STEMS, (word) =>
  /^[а-я]/.test(word)
    ? stemRussian(word.replace(/^за(?=.{3,}иров)/, '')).slice(0, RUSSIAN_ROOT_LENGTH)
    : stemEnglish(word.normalize('NFD').replace(/[\u0300-\u036f]/g, '')),
)
