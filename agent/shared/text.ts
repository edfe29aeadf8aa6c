import { stemmer as stemEnglish } from '@orama/stemmers/english'
import { stemmer as stemRussian } from '@orama/stemmers/russian'
import { stopwords as english } from '@orama/stopwords/english'
import { stopwords as russian } from '@orama/stopwords/russian'
import { remembered } from './remembered.js'

export type Language = 'English' | 'Russian'

const STOPWORDS = new Set(['a', 'это', ...english, ...russian])

export function languageOf(text: string): Language {
  return /\p{Script=Cyrillic}/u.test(text) ? 'Russian' : 'English'
}

export function words(text: string): string[] {
  const spelling = text.toLowerCase().replaceAll('ё', 'е').replaceAll('’', "'")
  return spelling.match(/[\p{L}\p{N}]+(?:'\p{L}+)?/gu) ?? []
}

export const stem: (word: string) => string = remembered((word) =>
  languageOf(word) === 'Russian' ? stemRussian(word) : stemEnglish(word.replace(/'s$/, '')),
)

/** The words that carry meaning. */
export function keywords(text: string): string[] {
  return words(text).filter((word) => !STOPWORDS.has(word))
}

export const terms: (text: string) => string[] = remembered((text) => keywords(text).map(stem))

export function sentences(text: string): string[] {
  return text.trim().split(/(?<=[.!?])\s+|\n+/)
}
