import { type DateOrder, exists } from '../../core/calendar.js'
import { readYearLast } from '../../datasets/cells/date-order.js'

const MONTHS = 'jan|янв feb|фев mar|мар apr|апр may|ма[йя] jun|июн jul|июл aug|авг sep|сен oct|окт nov|ноя dec|дек'
  .split(' ')
  .map((start) => new RegExp(`(?<!\\p{L})(?:${start})`, 'u'))

const CLOCK =
  /(?:(上午|下午) ?)?(?<!\d)(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))?(?: ?([ap])\.?m\.?)?(?: ?(?:z|utc|gmt)?(?:([+-])(\d{1,2})(?::?(\d\d))?)?(?![\d\p{L}]))?/u
const YEAR_FIRST = /^(\d{4})(?:[-/.]| ?年 ?)(\d{1,2})(?:[-/.]| ?月 ?)(\d{1,2})(?!\d)|^(\d{4})(\d\d)(\d\d)(?!\d)/

const DAY_SECONDS = 86_400
/** Spreadsheets count days from 30 December 1899. */
const UNIX_EPOCH_SERIAL = 25_569

/** Epoch seconds. A time with no offset is read as UTC: only order and gaps matter here. */
export function parseTime(spelling: string, order: DateOrder): number | undefined {
  const text = spelling.slice(0, 100).normalize('NFKC').trim().toLowerCase()
  if (/^\d{5}(?:[.,]\d+)?$/.test(text)) {
    return Math.round((Number(text.replace(',', '.')) - UNIX_EPOCH_SERIAL) * DAY_SECONDS)
  }
  if (/^\d{9,10}(?:\.\d+)?$/.test(text)) return Number(text)
  if (/^\d{12,13}$/.test(text)) return Number(text) / 1000

  const clock = CLOCK.exec(text)
  const [written = 0, month = 0, day = 0] = calendarDate(text.replace(CLOCK, ' ').trim(), order)
  const year = written < 100 ? 2000 + written : written
  const seconds = clock ? secondsIntoDay(clock) : 0
  if (!exists({ year, month, day }) || seconds === undefined) return undefined
  return Date.UTC(year, month - 1, day) / 1000 + seconds
}

function calendarDate(text: string, order: DateOrder): number[] {
  const yearFirst = YEAR_FIRST.exec(text)
  if (yearFirst) return yearFirst.slice(1).filter(Boolean).map(Number)
  const yearLast = readYearLast(text, order)
  if (yearLast) return [yearLast.year, yearLast.month, yearLast.day]

  const month = MONTHS.findIndex((name) => name.test(text)) + 1
  const [one, other, ...more] = (text.match(/\d+/g) ?? []).map(Number)
  if (month === 0 || one === undefined || other === undefined || more.length > 0) return []
  return one > 31 ? [one, month, other] : [other, month, one]
}

function secondsIntoDay(clock: RegExpExecArray): number | undefined {
  const [, chineseHalf, hours, minutes, seconds = '0', half, sign, zoneHours = 0, zoneMinutes = 0] = clock
  if (Number(hours) > 24 || Number(minutes) > 59) return undefined
  const isAfternoon = half === 'p' || chineseHalf === '下午'
  const hour = half || chineseHalf ? (Number(hours) % 12) + (isAfternoon ? 12 : 0) : Number(hours)
  const offset = (sign === '-' ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes))
  return (hour * 60 + Number(minutes) - offset) * 60 + Number(seconds.replace(',', '.'))
}
