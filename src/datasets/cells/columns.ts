import { InputError } from '../../core/errors.js'
import type { Reading, Row } from '../formats/format.js'
import { decodeCell } from './cell.js'
import { columnKind } from './column-kind.js'
import { dateReader } from './dates.js'
import { isInputColumn } from './header.js'
import { booleanReader, numberReader } from './numbers.js'

type CellReader = (cell: string) => unknown

/** JSON and placeholders, which say nothing about the type of their column. */
const STANDS_ALONE = /^(?:["[{].*|null|n\/?a|nan|[-–—])$/is
const SPREADSHEET_ERROR = /^#(?:DIV\/0!|N\/A|NAME\?|NUM!|REF!|VALUE!|ДЕЛ\/0!|Н\/Д|ИМЯ\?|ЧИСЛО!|ССЫЛКА!|ЗНАЧ!)$/

/** Turns the cells of a table of cases into values, in place. `areTyped`: the file itself tells numbers from text. */
export function decodeColumns(rows: readonly Row[], { name, problems }: Reading, areTyped: boolean): void {
  const columns = new Set<string>()
  for (const { value } of rows) for (const column of Object.keys(value)) columns.add(column)
  for (const column of columns) {
    const kind = columnKind(column)
    const filled = rows.filter(({ value }) => value[column] !== undefined)
    const cells = filled.map(({ value }) => value[column])
    const read: CellReader = kind === 'value' ? valueReader(column, cells, areTyped) : (cell) => decodeCell(cell, kind)
    for (const { value, line } of filled) {
      const cell = value[column]
      const decode = (): unknown => {
        if (SPREADSHEET_ERROR.test(String(cell))) throw new InputError(`the cell holds the error ${cell}.`)
        if (kind !== 'value') return read(String(cell))
        const decoded = typeof cell === 'string' ? read(cell) : cell
        if (isLostDate(column, decoded)) {
          throw new InputError(`${cell} looks like a date that lost its format. Write it as YYYY-MM-DD.`)
        }
        return decoded
      }
      value[column] = problems.attempt(() => `${name}:${line}: ${column}`, decode) ?? (cell === 'null' ? null : cell)
    }
  }
}

function valueReader(column: string, cells: unknown[], areTyped: boolean): CellReader {
  const plain = cells.filter((cell): cell is string => typeof cell === 'string' && !STANDS_ALONE.test(cell))
  // A workbook's column of text was typed as text on purpose. Text among its numbers was not.
  const staysText = /version/i.test(column) || (areTyped && cells.every((cell) => typeof cell === 'string'))
  const read =
    (staysText ? undefined : (numberReader(plain) ?? booleanReader(plain))) ??
    // The agent gets a date as the customer typed it.
    (isInputColumn(column) ? undefined : dateReader(plain))
  return (cell) => {
    if (cell === 'null') return null
    return read && !STANDS_ALONE.test(cell) ? read(cell) : decodeCell(cell, 'value')
  }
}

/** Spreadsheets count days from 1900, so five digits under a date's name are a date. */
function isLostDate(column: string, value: unknown): boolean {
  return typeof value === 'number' && /^[3-6]\d{4}$/.test(String(value)) && /(?:\b|_)date\b|Date\b|дата/.test(column)
}
