import { createRequire } from 'node:module'
import type { Chrono, ParsedComponents } from 'chrono-node'
import { exists } from '../../core/calendar.js'
import type { Mention } from './mention.js'

const ENGLISH_MONTH = /jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec/i
/** Abbreviations that Intl writes and chrono lacks. */
const RUSSIAN_MONTHS: Record<string, string> = {
  февр: 'февраля',
  июн: 'июня',
  июл: 'июля',
  сент: 'сентября',
  нояб: 'ноября',
}

/** Each language loads when a text first needs it. */
const LANGUAGES = [
  { locale: 'en', sign: ENGLISH_MONTH },
  { locale: 'ru', sign: /янв|фев|мар|апр|ма[йяе]|июн|июл|авг|сен|окт|ноя|дек/i },
  { locale: 'zh', sign: /月/ },
]

/** "Tomorrow" and "in 30 days" depend on the clock, so only the parsers of calendar dates stay. */
const CALENDAR_PARSER = /MonthName|Han[st]DateParser/
/** chrono checks a yearless date against this year, so it is a leap year. */
const REFERENCE = new Date(Date.UTC(2000, 6, 1))

const parsers = new Map<string, Chrono>()

/** Dates that name their month. Only the written fields are read, never a `Date`, so no time zone has a say. */
export function wordedMentions(text: string): Mention[] {
  const prepared = prepare(text)
  return LANGUAGES.filter(({ sign }) => sign.test(prepared))
    .flatMap(({ locale }) => parserFor(locale).parse(prepared, REFERENCE))
    .flatMap(({ text: written, start, end }) => [start, end].flatMap((fields) => mentionOf(written.trim(), fields)))
}

/** Rewrites the spellings that chrono misses into ones that it knows. */
function prepare(text: string): string {
  return (
    text
      .replace(/[«»"“”*_]/g, '')
      // A line or a table cell ends a date. Runs of separators go too: chrono takes cubic time over them.
      .replace(/[\s|,]+/g, (run) => (/[\n|]/.test(run) ? '; ' : run.includes(',') ? ', ' : ' '))
      .replace(/(?<=\d)-?(?:го|ое|е)(?= )/g, '')
      .replace(/(?<=\d{4})(?=г)/g, ' ')
      .replace(
        /(?<=\d )(?:февр|июн|июл|сент|нояб)(?:\.|(?= ))/gi,
        (short) => RUSSIAN_MONTHS[short.toLowerCase().replace('.', '')] as string,
      )
      .replace(/\b(\d{4})[ -]([a-z]{3,9})[ -](\d{1,2})\b(?!,? \d{4})/gi, (all, year, month, day) =>
        ENGLISH_MONTH.test(month) ? `${day} ${month} ${year}` : all,
      )
      // "Invoice 17 - 5 March" is no range.
      .replace(/\b(\d{1,2}) - (\d{1,2})\b/g, (all, from, to) => (Number(from) > Number(to) ? `${from}; ${to}` : all))
      .replace(/(?<=\d(?:st|nd|rd|th)) day(?= of)/gi, '')
      // "5 or 6 March" and "5日或6日" name two days, as a range does.
      .replace(/(?<=(?:^|\s)\d{1,2})(?:st|nd|rd|th)? (?:or|and|или|и) (?=\d{1,2}(?!\d))/gi, '-')
      .replace(/(\d{1,2}月)(\d{1,2}[日号]?) ?(?:或者?|至|到|和|、|-|~) ?(?=\d{1,2}[日号])/g, '$1$2;$1')
  )
}

function mentionOf(text: string, fields: ParsedComponents | undefined | null): Mention[] {
  if (!fields?.isCertain('day') || !fields.isCertain('month')) return []
  const year = fields.isCertain('year') ? (fields.get('year') as number) : undefined
  // "Line 3 may change" names no day.
  if (year === undefined && /\bmay\b/.test(text)) return []
  const day = { year, month: fields.get('month') as number, day: fields.get('day') as number }
  return [{ text, readings: [day].filter(exists) }]
}

function parserFor(locale: string): Chrono {
  let parser = parsers.get(locale)
  if (!parser) {
    const { strict } = createRequire(import.meta.url)(`chrono-node/${locale}`) as { strict: Chrono }
    parser = strict.clone()
    parser.parsers = parser.parsers.filter((each) => CALENDAR_PARSER.test(each.constructor.name))
    parser.refiners = parser.refiners.filter((each) => each.constructor.name === 'OverlapRemovalRefiner')
    parsers.set(locale, parser)
  }
  return parser
}
