import { type DateOrder, type Day, exists } from '../../core/calendar.js'
import type { Mention } from './mention.js'

/**
 * Three numbers with one separator, but not inside an id (INV-2024-01-02), a version (8.3.24.1500) or a phone number.
 * Another date may come just before, as in 01.03.2024-05.03.2024.
 */
export const NUMERIC_DATE =
  /(?<![\dA-Za-z]|[A-Za-z][-/_]|\d\.|(?<![-./]\d{1,4})\d[-/])(\d{4}|\d{1,2})([-./])(\d{1,2})\2(\d{4}|\d{1,2})(?!\d|\.\d{1,4}(?![\d.]))/g

const FIRST_YEAR = 1800
const LAST_YEAR = 2199
/** As in POSIX strptime, 69 is 1969 and 68 is 2068. */
const CENTURY_PIVOT = 69

/** Read here rather than by chrono, which settles 01/02/2024 by locale without saying so. */
export function numericMention(match: readonly string[], order: DateOrder | undefined): Mention | undefined {
  const [text = '', first = '', separator, second = '', third = ''] = match
  const [a, b, c] = [Number(first), Number(second), Number(third)]
  if (first.length === 4) {
    const isDate = third.length <= 2 && a >= FIRST_YEAR && a <= LAST_YEAR
    return isDate ? { text, readings: [{ year: a, month: b, day: c }].filter(exists) } : undefined
  }

  const isVersion = separator === '.' && third.length === 2 && (first.length < 2 || second.length < 2)
  const year = third.length === 4 ? c : c + (c < CENTURY_PIVOT ? 2000 : 1900)
  if (third.length < 2 || isVersion || year < FIRST_YEAR || year > LAST_YEAR) return undefined

  const dayFirst: Day = { year, month: b, day: a }
  const monthFirst: Day = { year, month: a, day: b }
  const readings = (a === b ? [dayFirst] : [dayFirst, monthFirst]).filter(exists)
  // Three short numbers that make no date are something else, such as a phone number.
  if (readings.length === 0 && third.length === 2) return undefined
  // Dots are the day-first convention of Russia and most of Europe.
  const settled = order ?? (separator === '.' ? 'day-first' : undefined)
  if (readings.length < 2 || !settled) return { text, readings }
  return { text, readings: [settled === 'day-first' ? dayFirst : monthFirst] }
}
