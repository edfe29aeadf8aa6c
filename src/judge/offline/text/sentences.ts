import { wordSet } from './phrases.js'

const ABBREVIATIONS = wordSet(`
  mr mrs ms dr prof st mt jr sr vs cf fig approx dept ver sec vol pp inc ltd co corp gen lt col sgt rev
  jan feb aug sept oct nov dec
  см пп ст стр рис табл гл разд напр ул им тел ред ср англ`)
/** These often close a sentence too, so the next letter's case decides. */
const CLOSING_ABBREVIATIONS = wordSet('etc no al т.д т.п др пр руб коп тыс млн млрд шт гг мин ч г')

const LIST_MARKER = /^\s*(?:(?:[-*+•–—>]|#{1,6}|\d{1,2}[.)])\s+|[•·]|\d{1,2}、)/
const SENTENCE_END = /[。！？]+[”」）]?|[.!?…](?:["'»”)*]|\[\d{1,3}\]){0,4}(?=\s)/g
/** A long line that goes on in lower case was wrapped by an editor. */
const LINE_BREAK = /(?<![^\n]{60})\n|\n(?![ \t]{0,8}[a-zа-яё])/

/** Sentences and list items, each an exact quote of `text`. Nothing needs a closing dot to count. */
export function splitSentences(text: string): string[] {
  return text
    .split(LINE_BREAK)
    .flatMap((line) => splitLine(line.replace(LIST_MARKER, '')))
    .map((sentence) => sentence.trim())
    .filter((sentence) => /[\p{L}\p{N}]/u.test(sentence))
}

// Not Intl.Segmenter: it breaks after `см.` and `Dr.`, and on Node 20 it takes quadratic time.
function splitLine(line: string): string[] {
  const sentences: string[] = []
  let start = 0
  for (const { 0: mark, index } of line.matchAll(SENTENCE_END)) {
    if (mark === '.' && closesAbbreviation(line, index)) continue
    sentences.push(line.slice(start, index + mark.length))
    start = index + mark.length
  }
  sentences.push(line.slice(start))
  return sentences
}

function closesAbbreviation(line: string, dot: number): boolean {
  const word = /[a-zа-яё\d.]*$/.exec(line.slice(Math.max(0, dot - 10), dot).toLowerCase())?.[0] ?? ''
  const next = line.slice(dot + 1, dot + 5)
  if (word === 'no') return /^\s+\d/.test(next)
  if (CLOSING_ABBREVIATIONS.has(word)) return !/^\s+[A-ZА-ЯЁ]/.test(next)
  return ABBREVIATIONS.has(word) || /^(?:[a-zа-яё]\.)*[a-zа-яё]$/.test(word)
}
