import { DATE_ORDERS, type DateOrder, type Day, isoDay } from '../core/calendar.js'
import { InputError } from '../core/errors.js'
import { dateAccuracy, findDates } from '../metrics/dates/date-accuracy.js'
import { wrongArgument } from './arguments.js'
import { defineMatcher } from './definition.js'
import { textsOf } from './subject.js'

export interface DateOptions {
  /** How to read 01/02/2024. Without it such a date is a miss in a reply, and an error as the expected value. */
  order?: DateOrder
}

export const matcher = defineMatcher({
  metrics: ['date_accuracy'],
  options: { order: ["'day-first' or 'month-first'", (value) => DATE_ORDERS.includes(value as DateOrder)] },
  prepare(expected: string | Date, { order }: DateOptions) {
    const day = expected instanceof Date ? dayOf(expected) : parseDay(expected, order)
    return {
      min: { date_accuracy: 1 },
      score: (subject) => ({ date_accuracy: dateAccuracy(textsOf(subject).join(';'), day, order) }),
    }
  },
})

function parseDay(expected: unknown, order: DateOrder | undefined): Day {
  const [mention, ...more] = typeof expected === 'string' ? findDates(expected, order) : []
  const [day, other] = mention?.readings ?? []
  if (day?.year === undefined || more.length > 0)
    throw wrongArgument('the date', 'one real date, such as 2024-03-05', expected)
  if (other)
    throw new InputError(`"${expected}" may be ${isoDay(day)} or ${isoDay(other)}: write one of those, or set order`)
  return day
}

/** `new Date('2024-03-05')` is midnight in UTC and `new Date(2024, 2, 5)` is local midnight. Any other moment is two days. */
function dayOf(date: Date): Day {
  const [year, month, day] = [date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate()]
  if (date.getTime() === Date.UTC(year, month, day)) return { year, month: month + 1, day }
  if (date.getTime() === new Date(date).setHours(0, 0, 0, 0)) {
    return { year: date.getFullYear(), month: date.getMonth() + 1, day: date.getDate() }
  }
  throw wrongArgument('a Date', "at midnight, or its day would depend on the time zone (write '2024-03-05')", date)
}
