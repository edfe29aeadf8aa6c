import type { DateOrder, Day } from '../../core/calendar.js'

/** Only a dot is taken to put the day first, and only where no number says otherwise. */
type OrderSign = DateOrder | 'dotted' | 'ambiguous'

const YEAR_LAST = /^(\d{1,2})([-/.])(\d{1,2})\2(\d{4}|\d\d)(?!\d)/
const MONTHS = 12

/** What the spelling itself says about the order of day and month. Nothing where the order does not matter. */
export function orderShownBy(spelling: string): OrderSign | undefined {
  const [, first, separator, second] = YEAR_LAST.exec(spelling.trim()) ?? []
  if (first === undefined || Number(first) === Number(second)) return undefined
  if (Number(first) > MONTHS) return 'day-first'
  if (Number(second) > MONTHS) return 'month-first'
  return separator === '.' ? 'dotted' : 'ambiguous'
}

/** The whole column decides whether 03/04/2024 is in March or in April. Nothing when it shows both orders, or neither. */
export function orderOfColumn(spellings: readonly string[]): DateOrder | undefined {
  const signs = new Set(spellings.map(orderShownBy))
  if (signs.has('month-first')) return signs.has('day-first') ? undefined : 'month-first'
  return signs.has('day-first') || !signs.has('ambiguous') ? 'day-first' : undefined
}

/** The date that opens `text`, when it has the year last. */
export function readYearLast(text: string, order: DateOrder): Required<Day> | undefined {
  const [, first, , second, year] = YEAR_LAST.exec(text) ?? []
  const [day, month] = order === 'day-first' ? [first, second] : [second, first]
  return year === undefined ? undefined : { year: Number(year), month: Number(month), day: Number(day) }
}
