import { InputError } from '../../core/errors.js'
import { quoted } from '../values.js'

const YEAR_FIRST = /^(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?(?:[ T]0?0:00(?::00)?)?$/
const YEAR_LAST = /^(\d{1,2})([-/.])(\d{1,2})\2((?:19|20)\d\d)(?: 0?0:00(?::00)?)?$/
const MONTHS = 12

/**
 * A reader for the column when all its cells are dates. A spreadsheet rewrites 2024-03-04 in the local spelling
 * when it saves CSV, and this turns it back.
 */
export function dateReader(column: readonly string[]): ((cell: string) => string) | undefined {
  if (!column.every((cell) => YEAR_FIRST.test(cell) || YEAR_LAST.test(cell))) return undefined
  const yearLast = column.map((cell) => YEAR_LAST.exec(cell)).filter((match) => match !== null)
  const dayFirst = yearLast.some((match) => match[2] === '.' || Number(match[1]) > MONTHS)
  const monthFirst = yearLast.some((match) => Number(match[3]) > MONTHS)
  return (cell) => {
    const [, year = '', month = '', day = ''] = YEAR_FIRST.exec(cell) ?? []
    if (year) return isoDate(year, month, day)
    const [, first = '', , second = '', lastYear = ''] = YEAR_LAST.exec(cell) ?? []
    if (dayFirst === monthFirst && Number(first) !== Number(second)) {
      throw new InputError(`${quoted(cell)} may have the day or the month first. Write dates as YYYY-MM-DD.`)
    }
    return dayFirst ? isoDate(lastYear, second, first) : isoDate(lastYear, first, second)
  }
}

function isoDate(year: string, month: string, day: string): string {
  return `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`
}
