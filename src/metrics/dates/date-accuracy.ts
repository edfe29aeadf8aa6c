import { type DateOrder, type Day, isoDay } from '../../core/calendar.js'
import { unique } from '../../core/collections.js'
import type { Score } from '../../core/score.js'
import { isBlank } from '../blank.js'
import { EMPTY_REPLY, listSome, quote } from '../wording.js'
import type { Mention } from './mention.js'
import { NUMERIC_DATE, numericMention } from './numeric.js'
import { wordedMentions } from './worded.js'

/** A second date that leans on the first, and is no date by itself: "5 March 2024 or the 6th", "2024-03-05/06". */
const SHORT_ALTERNATIVE =
  /(?:(?:\d{4}|\d[-./]\d\d)(?: ?г\.?| года)?,? (?:or|или) (?:the )?(?:\d\d?(?:st|nd|rd|th|-?го)|(?:19|20)\d\d|\d\d?[./]\d\d?)|\d{4}-\d\d-\d\d\/\d\d)(?=[.,;!?)"](?!\d)|\s?$)/im

/** The first day of a range, which leans on the last: «с 01.03 по 05.03.2024», "1 or 05.03.2024". */
const SHORT_RANGE_START =
  /(?:(?<![\d./])\d\d?[./]\d\d ?(?:[-–—]|to|or|по|до|или) ?|(?:^|\s)\d\d? (?:or|по|или) )\d\d?[./]\d\d?[./]\d{2,4}/im

export function findDates(text: string, order?: DateOrder): Mention[] {
  const numeric: Mention[] = []
  const rest = text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/[‐−–]/g, '-')
    .replace(NUMERIC_DATE, (...match: string[]) => {
      const mention = numericMention(match, order)
      if (mention) numeric.push(mention)
      return ';'
    })
  return [...numeric, ...wordedMentions(rest)]
}

/** 1 when `text` gives the expected date and no other. */
export function dateAccuracy(text: string, expected: Day, order?: DateOrder): Score {
  if (isBlank(text)) return EMPTY_REPLY
  const wanted = isoDay(expected)
  const miss = (reason: string): Score => ({ value: 0, reason: `${reason}; expected ${wanted}` })
  const mentions = findDates(text, order)
  if (mentions.length === 0) return miss('gives no date')

  const certain = mentions.flatMap(({ readings }) => (readings.length === 1 ? readings.map(isoDay) : []))
  const isStated = certain.includes(wanted)
  // Next to the date in full, "5 March" or an ambiguous 05/03/2024 only repeats it.
  const agreeing = [wanted, isoDay({ ...expected, year: undefined })]
  const others = mentions.filter(({ readings }) => !readings.some((day) => agreeing.includes(isoDay(day))))
  if (others.length > 0) {
    const given = unique(mentions.map(describe))
    return miss(`gives ${given.length > 1 ? 'several dates: ' : ''}${listSome(given)}`)
  }
  const [alternative] = SHORT_ALTERNATIVE.exec(text) ?? SHORT_RANGE_START.exec(text) ?? []
  if (alternative) return miss(`gives several dates: ${quote(alternative)}`)
  if (isStated) return { value: 1, reason: `gives ${wanted}` }
  const ambiguous = mentions.find(({ readings }) => readings.length > 1)
  return miss(
    ambiguous ? `gives ${describe(ambiguous)}: set the option order to read it` : 'gives the day with no year',
  )
}

function describe({ text, readings }: Mention): string {
  const [only] = readings
  if (!only) return `${quote(text)} (no such day)`
  if (readings.length > 1) return `${quote(text)} (${readings.map(isoDay).join(' or ')})`
  return only.year === undefined ? quote(text) : isoDay(only)
}
