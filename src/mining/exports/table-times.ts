import type { DateOrder } from '../../core/calendar.js'
import { InputError } from '../../core/errors.js'
import { clip } from '../../core/text.js'
import { orderOfColumn, orderShownBy } from '../../datasets/cells/date-order.js'
import { parseTime } from './dates.js'

interface Cell {
  spelling: string
  line: number
}

/** Epoch seconds for each cell. */
export function readTimes(cells: Cell[], file: string, chosen: DateOrder | undefined): number[] {
  const at = ({ spelling, line }: Cell): string => `${file}:${line}: "${clip(spelling, 40)}"`
  const showing = (sign: string): Cell | undefined => cells.find(({ spelling }) => orderShownBy(spelling) === sign)
  const [dayFirst, monthFirst] = [showing('day-first'), showing('month-first')]
  if (dayFirst && monthFirst) {
    throw new InputError(`${at(monthFirst)} puts the month first, but line ${dayFirst.line} puts the day first.`)
  }
  const order = chosen ?? orderOfColumn(cells.map(({ spelling }) => spelling))
  if (!order) {
    const fix = 'Pass --date-order day-first or month-first.'
    throw new InputError(`${at(showing('ambiguous') as Cell)} could put the day or the month first. ${fix}`)
  }
  return cells.map((cell) => {
    const time = parseTime(cell.spelling, order)
    if (time !== undefined) return time
    throw new InputError(
      `${at(cell)} is not a date${chosen ? ` in ${chosen} order` : ''}. Write it as 2024-03-31 14:05.`,
    )
  })
}
