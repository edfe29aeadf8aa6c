// The workbook parser is asynchronous and collection is not, so it runs in a process that the loader waits for:
// a workbook on standard input, its sheets as JSON on standard output.

import { buffer } from 'node:stream/consumers'
import { readXlsx, type Sheet, type Cell as SheetCell } from 'hucre/xlsx'
import { messageOf } from '../../core/errors.js'
import type { Cell, GridRow } from './table.js'

export interface SheetGrid {
  name: string
  isHidden: boolean
  grid: GridRow[]
  /** Cells that show an error, or whose formula was saved without its result. */
  unreadable: { line: number; column: number; cause: string }[]
}

const EXCEL_DIGITS = 15

function toGrid({ name, hidden, veryHidden, rows, cells, merges = [] }: Sheet): SheetGrid {
  const unreadable: SheetGrid['unreadable'] = []
  const grid = rows.map((values, row) => ({
    line: row + 1,
    cells: values.map((value, column) => {
      const details = cells?.get(`${row},${column}`)
      const cause = whyUnreadable(details)
      if (cause) unreadable.push({ line: row + 1, column: column + 1, cause })
      return toCell(value, details?.style?.numFmt)
    }),
  }))
  // A cell merged downwards, such as a group or an area, holds for each row that it spans.
  for (const { startRow, endRow, startCol } of merges) {
    const value = grid[startRow]?.cells[startCol] ?? null
    for (const { cells: below } of grid.slice(startRow + 1, endRow + 1)) {
      if (below.some((cell) => cell !== null)) below[startCol] = value
    }
  }
  const used = grid.filter((row) => row.cells.some((cell) => cell !== null))
  return { name, isHidden: Boolean(hidden || veryHidden), grid: used, unreadable }
}

function whyUnreadable(cell: SheetCell | undefined): string | undefined {
  if (cell?.type === 'error') return `shows the error ${cell.value}. Correct its formula.`
  if (cell?.formula === undefined || cell.value !== null) return undefined
  return 'has a formula with no saved result. Open the file in a spreadsheet program and save it.'
}

function toCell(value: Cell | Date, format = ''): Cell {
  if (value instanceof Date) {
    const [day = '', time = ''] = new Date(Math.round(value.getTime() / 1000) * 1000).toISOString().split(/[T.]/)
    if (day < '1900') return time
    return time === '00:00:00' ? day : `${day}T${time}`
  }
  if (typeof value !== 'number') return value
  if (!Number.isInteger(value)) return Number(value.toPrecision(EXCEL_DIGITS))
  // 7 under the format 000 is the code 007.
  return /^00+$/.test(format) ? String(value).padStart(format.length, '0') : value
}

try {
  const { sheets } = await readXlsx(await buffer(process.stdin), { readStyles: true })
  process.stdout.write(JSON.stringify(sheets.map(toGrid)))
} catch (error) {
  process.stderr.write(messageOf(error))
  process.exitCode = 1
}
