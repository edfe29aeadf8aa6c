import { InputError } from '../../core/errors.js'
import { clip } from '../../core/text.js'
import { type DateOrder, orderShownBy, parseTime } from './dates.js'

interface Cell {
  spelling: string
  line: number
}

/** Epoch seconds for each cell. The whole column decides whether 03/04/2024 is in March or in April. */
export function readTimes(cells: Cell[], file: string, chosen: DateOrder | undefined): number[] {
  const at = ({ spelling, line }: Cell): string => `${file}:${line}: "${clip(spelling, 40)}"`
  const examples = new Map(cells.toReversed().map((cell) => [orderShownBy(cell.spelling), cell]))
  const [dayFirst, monthFirst, ambiguous] = [examples.get('dmy'), examples.get('mdy'), examples.get('ambiguous')]
  if (dayFirst && monthFirst) {
    throw new InputError(`${at(monthFirst)} puts the month first, but line ${dayFirst.line} puts the day first.`)
  }
  if (ambiguous && !chosen && !dayFirst && !monthFirst) {
    throw new InputError(`${at(ambiguous)} could put the day or the month first. Pass --date-order dmy or mdy.`)
  }
  const order = chosen ?? (monthFirst ? 'mdy' : 'dmy')
  return cells.map((cell) => {
    const time = parseTime(cell.spelling, order)
    if (time !== undefined) return time
    throw new InputError(
      `${at(cell)} is not a date${chosen ? ` in ${chosen} order` : ''}. Write it as 2024-03-31 14:05.`,
    )
  })
}
