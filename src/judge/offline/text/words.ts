import { stemmer as stemEnglish } from '@orama/stemmers/english'
import { stemmer as stemRussian } from '@orama/stemmers/russian'
import { plainText } from './normalise.js'
import { withDigits } from './numbers.js'
import { MAX_CACHED_WORDS, remembered } from './remembered.js'
import { UNIT_SIGN } from './units.js'

const UNSPACED = '\\u0e00-\\u0e7f\\u3040-\\u30ff\\u3400-\\u9fff'
const TOKEN = new RegExp(
  [
    '\\d{1,3}(?:[, ]\\d{3}){1,6}(?!\\d)(?:\\.\\d+)?',
    // A minus sign, but not the dash of a range or an id.
    `(?:(?<=^|[^\\d ] |[(${UNSPACED}])-)?\\d+(?:[.,:]\\d+)*(?:st|nd|rd|th)?`,
    UNIT_SIGN,
    // In short runs, because Intl.Segmenter takes quadratic time on Node 20.
    `([${UNSPACED}]{1,200})`,
    `(?:(?![${UNSPACED}])[\\p{L}\\p{M}]){1,60}`,
    '[,;:()—、]| [-–] ',
  ].join('|'),
  'gu',
)

/** Snowball leaves Russian words of one root apart (резерв, резервирова, резервирован); their first letters agree. */
const RUSSIAN_ROOT_LENGTH = 6
const MAX_CACHED_RUNS = 10_000

/** The dictionary joins 不 to a neighbour (不适·用于, 并不), which hides the negation. In these words it denies nothing. */
const LONE_BU = /(不)(?![同仅过论少久断错但管然得要起])/

let segmenter: Intl.Segmenter | undefined

const segment = remembered(MAX_CACHED_RUNS, (run) => run.split(LONE_BU).flatMap(wordsOf))

function wordsOf(run: string): string[] {
  segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' })
  return Array.from(segmenter.segment(run), (part) => part.segment)
}

/** Words, numbers and the punctuation between clauses, in their own letter case. */
export function tokenise(text: string): string[] {
  const tokens: string[] = []
  for (const [token, unspaced] of withDigits(plainText(text)).matchAll(TOKEN)) {
    if (unspaced) tokens.push(...segment(unspaced))
    else tokens.push(token)
  }
  return tokens
}

/** Takes a word in lower case. */
export const stem: (word: string) => string = remembered(MAX_CACHED_WORDS, (word) =>
  /^[а-я]/.test(word)
    ? stemRussian(word.replace(/^за(?=.{3,}иров)/, '')).slice(0, RUSSIAN_ROOT_LENGTH)
    : stemEnglish(word.normalize('NFD').replace(/[\u0300-\u036f]/g, '')),
)
