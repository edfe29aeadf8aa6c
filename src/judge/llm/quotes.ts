import { readable } from './tagged-data.js'

/** Where a model leaves words out or joins passages. */
const GAP = /\.{3}|…|\n|(?<=[.!?;])\s+(?=\P{Ll})|(?<=[。！？；])/u
const WORD_PART = /[\p{L}\p{N}]/gu
const FIRST_TO_LAST_WORD = /[\p{L}\p{N}](?:.*[\p{L}\p{N}])?/su
const STEM_LENGTH = 4

interface Squeezed {
  text: string
  /** Its letters and digits alone, in lower case. */
  letters: string
  /** For each of `letters`, its place in `text`. */
  places: number[]
}

/**
 * Returns a finder of quotes in `sources`. It forgives letter case, spacing, punctuation and gaps between passages,
 * never a changed word, and gives back the source's own wording.
 */
export function quoteFinder(sources: readonly string[]): (quote: string) => string | undefined {
  const texts = sources.map((source) => readable(source).normalize())
  let squeezed: Squeezed[] | undefined
  const find = (passage: string): string | undefined => {
    // Most quotes are exact, and squeezing the sources is the dearest part of a cached re-run.
    const [exact = ''] = FIRST_TO_LAST_WORD.exec(passage) ?? []
    if (texts.some((text) => text.includes(exact))) return exact
    squeezed ??= texts.map(squeeze)
    const wanted = squeeze(passage).letters
    for (const { text, letters, places } of squeezed) {
      const at = letters.indexOf(wanted)
      if (at < 0) continue
      const last = places[at + wanted.length - 1] ?? 0
      return text.slice(places[at], last + String.fromCodePoint(text.codePointAt(last) ?? 0).length)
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

function squeeze(source: string): Squeezed {
  const text = source.normalize()
  const places: number[] = []
  let letters = ''
  for (const { 0: character, index } of text.matchAll(WORD_PART)) {
    const plain = character.normalize('NFKC').toLowerCase().replace('ё', 'е')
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
