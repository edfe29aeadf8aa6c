import { wordSet } from './phrases.js'

const ABBREVIATIONS = wordSet(`
  mr mrs ms dr prof st mt jr sr vs cf fig approx dept ver sec vol pp inc ltd co corp gen lt col sgt rev
  jan feb aug sept oct nov dec
  см пп ст стр рис табл гл разд напр ул им тел ред ср англ`)
/** These often close a sentence too, so the next letter's case decides. */
const CLOSING_ABBREVIATIONS = wordSet('etc no al т.д т.п др пр руб коп тыс млн млрд шт гг мин ч г')

const LIST_MARKER = /^\s*(?:(?:[-*+•–—>]|#{1,6}|\d{1,2}[.)])\s+|[•·]|\d{1,2}、)/
const SENTENCE_END =
  /[。！？]+[”」）]?|[.!?…](?:["'»”)*]|\[\d{1,3}\]){0,4}(?=\s)|(?<=[\p{L}\d*.!?] ?)\p{Extended_Pictographic}\ufe0f?(?= \p{Lu})/gu
const SENTENCE_OPENER = /^\s+(?:It|The|This|That|They|Then|There|You|We|If|In|To|Это|Он[аи]?|Вы|Если|Затем) /
/** After a condition ("If it does not:") the items say what to do instead. */
const DENYING_LEAD_IN =
  /(?<!(?:\b(?:if|when|why|or)\b|если|如果)[^.,]{0,60})(?:\b(?:not|cannot|never)|n['’]t|нельзя|不能|不可以)[*_ ]{0,3}[:：][*_\s]{0,9}$/i
const TITLE = /^#{1,6} |^\*\*[^*.!。！]{1,80}\*\*[:：]?\s*$/
const TABLE_RULE = /^\|? ?:?-{2,}:? ?\|/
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

/** The first sentence of each item in a list that hangs on a negation: "You cannot:", «Нельзя:». */
export function deniedItems(text: string): Set<string> {
  const items = new Set<string>()
  let isDenied = false
  for (const line of /[:：]/.test(text) ? text.split('\n') : []) {
    if (line.trim() === '') continue
    if (isDenied && LIST_MARKER.test(line)) items.add(splitSentences(line)[0] ?? '')
    else isDenied = DENYING_LEAD_IN.test(line.slice(-200))
  }
  return items
}

/** Headings, lines in bold and the header rows of tables, as `splitSentences` gives them. The last line is none. */
export function titlesIn(text: string): Set<string> {
  const lines = text.trim().split('\n')
  const titles = lines.filter(
    (line, at) => at + 1 < lines.length && (TITLE.test(line) || TABLE_RULE.test(lines[at + 1] ?? '')),
  )
  return new Set(titles.flatMap(splitSentences))
}

// Not Intl.Segmenter: it breaks after `см.` and `Dr.`, and on Node 20 it takes quadratic time.
function splitLine(line: string): string[] {
  const sentences: string[] = []
  let start = 0
  for (const { 0: mark, index } of line.matchAll(SENTENCE_END)) {
    if (mark === '.' && closesAbbreviation(line, index)) continue
    const end = index + mark.length
    if (/["»”)]$/.test(mark) && /^ [a-zа-яё]/.test(line.slice(end, end + 2))) continue
    sentences.push(line.slice(start, end))
    start = end
  }
  sentences.push(line.slice(start))
  return sentences
}

function closesAbbreviation(line: string, dot: number): boolean {
  const word = /[a-zа-яё\d.]*$/.exec(line.slice(Math.max(0, dot - 10), dot).toLowerCase())?.[0] ?? ''
  const next = line.slice(dot + 1, dot + 8)
  if (word === 'no') return /^\s+\d/.test(next)
  if (CLOSING_ABBREVIATIONS.has(word)) return !/^\s+[A-ZА-ЯЁ]/.test(next)
  // A lone letter is an initial, unless a small word follows: "Use warehouse B. It is free."
  return ABBREVIATIONS.has(word) || (/^(?:[a-zа-яё]\.)*[a-zа-яё]$/.test(word) && !SENTENCE_OPENER.test(next))
}
