import { readable } from './tagged-data.js'

/** Where a model leaves words out or joins passages. */
const GAP = /\.{3}|…|\n|(?<=[.!?;])\s+(?=\P{Ll})|(?<=[。！？；])/u
const WORD_PART = /[\p{L}\p{N}]/gu
/** A decimal mark is part of its number: 1.5 is not 15. */
const SIGNIFICANT = /[\p{L}\p{N}]|(?<=\d)[.,](?=\d)/gu
const INSIDE_NUMBER = /(?<=\d)[.,]?\d|(?<=\d[.,])\d/y
const FIRST_TO_LAST_WORD = /[\p{L}\p{N}](?:.*[\p{L}\p{N}])?/su
const STEM_LENGTH = 4

interface Squeezed {
  text: string
  /** Its letters and numbers alone, in lower case. */
  letters: string
  /** For each of `letters`, its place in `text`. */
  places: number[]
}

/**
 * Returns a finder of quotes in `sources`. It forgives letter case, spacing, punctuation and gaps between passages,
 * never a changed word or part of a number, and gives back the source's own wording.
 */
export function quoteFinder(sources: readonly string[]): (quote: string) => string | undefined {
  const texts = sources.map((source) => readable(source).normalize())
  let squeezed: Squeezed[] | undefined
  const find = (passage: string): string | undefined => {
    // Most quotes are exact, and squeezing the sources is the dearest part of a cached re-run.
    const [exact = ''] = FIRST_TO_LAST_WORD.exec(passage) ?? []
    for (const text of texts) {
      const at = text.indexOf(exact)
      if (at >= 0 && !cutsNumber(text, at, at + exact.length)) return exact
    }
    squeezed ??= texts.map(squeeze)
    const wanted = squeeze(passage).letters
    for (const { text, letters, places } of squeezed) {
      for (let at = letters.indexOf(wanted); at >= 0; at = letters.indexOf(wanted, at + 1)) {
        const [start = 0, last = 0] = [places[at], places[at + wanted.length - 1]]
        const end = last + String.fromCodePoint(text.codePointAt(last) ?? 0).length
        if (!cutsNumber(text, start, end)) return text.slice(start, end)
      }
    }
    return undefined
  }

  return (quote) => {
    const passages = quote.split(GAP).filter((passage) => passage.search(WORD_PART) >= 0)
    if (passages.length === 0) return undefined
    const whole = find(quote)
    if (whole !== undefined) return whole
    const found = passages.map(find)
    return found.includes(undefined) ? undefined : found.join(' … ')
  }
}

function cutsNumber(text: string, ...ends: number[]): boolean {
  return ends.some((at) => {
    INSIDE_NUMBER.lastIndex = at
    return INSIDE_NUMBER.test(text)
  })
}

function squeeze(source: string): Squeezed {
  const text = source.normalize()
  const places: number[] = []
  let letters = ''
  for (const { 0: character, index } of text.matchAll(SIGNIFICANT)) {
    const plain = character.normalize('NFKC').toLowerCase().replace('ё', 'е').replace(',', '.')
    letters += plain
    for (let unit = 0; unit < plain.length; unit++) places.push(index)
  }
  return { text, letters, places }
}

/** The share of the words of `text` that `source` has too, ignoring endings. Each Han character counts as a word. */
export function sharedWords(text: string, source: string): number {
  const known = new Set(stems(source))
  const words = stems(text)
  return words.length === 0 ? 0 : words.filter((word) => known.has(word)).length / words.length
}

function stems(text: string): string[] {
  const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu
  const words = readable(text)
    .toLowerCase()
    .replaceAll('ё', 'е')
    .replace(unspaced, ' $& ')
    .match(/[\p{L}\p{M}\p{N}]+/gu)
  return (words ?? []).map((word) => word.slice(0, STEM_LENGTH))
}
