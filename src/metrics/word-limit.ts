import type { Score } from '../core/score.js'
import { plural } from '../core/text.js'
import { isBlank } from './blank.js'
import { EMPTY_REPLY } from './wording.js'

// Node 20 copies the whole input for each segment, so long texts are cut into pieces, between words where possible.
const PIECE = /.{1,500}(?:[\s。，]|$)|.{1,500}/gsu

let segmenter: Intl.Segmenter | undefined

export function countWords(text: string): number {
  // A fixed locale keeps the count the same on every machine; Chinese is split by dictionary in any locale.
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' })
  let words = 0
  for (const [piece] of text.matchAll(PIECE)) {
    for (const { isWordLike } of segmenter.segment(piece)) if (isWordLike) words++
  }
  return words
}

/** 1 for one to `limit` words. No words at all would be the easiest way to keep to a limit. */
export function wordLimit(text: string, limit: number): Score {
  if (isBlank(text)) return EMPTY_REPLY
  const words = countWords(text)
  if (words === 0) return { value: 0, reason: 'the reply has no words' }
  return { value: Number(words <= limit), reason: `${plural(words, 'word')}; the limit is ${limit}` }
}
