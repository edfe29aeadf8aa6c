import { isoDay } from '../../core/calendar.js'
import { InputError } from '../../core/errors.js'
import { quoted } from '../values.js'
import { orderOfColumn, orderShownBy, readYearLast } from './date-order.js'

const YEAR_FIRST = /^(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?(?:[ T]0?0:00(?::00)?)?$/
/** With the year in full, because 8.3.24 is as likely a version. */
const FULL_YEAR_LAST = /^\d{1,2}([-/.])\d{1,2}\1(?:19|20)\d\d(?: 0?0:00(?::00)?)?$/

/**
 * A reader for the column when all its cells are dates. A spreadsheet rewrites 2024-03-04 in the local spelling
 * when it saves CSV, and this turns it back.
 */
export function dateReader(column: readonly string[]): ((cell: string) => string) | undefined {
  if (!column.every((cell) => YEAR_FIRST.test(cell) || FULL_YEAR_LAST.test(cell))) return undefined
  const order = orderOfColumn(column)
  return (cell) => {
    if (!order && orderShownBy(cell)) {
      throw new InputError(`${quoted(cell)} may have the day or the month first. Write dates as YYYY-MM-DD.`)
    }
    const [, year, month, day] = YEAR_FIRST.exec(cell) ?? []
    return isoDay(
      readYearLast(cell, order ?? 'day-first') ?? { year: Number(year), month: Number(month), day: Number(day) },
    )
  }
}
