import { InputError } from '../../core/errors.js'
import { type Fields, isBlank, looseName, quoted } from '../values.js'
import type { Reading, Row } from './format.js'

export type Cell = string | number | boolean | null

export interface GridRow {
  cells: Cell[]
  line: number
}

/** How far down a header is looked for. */
export const MAX_TITLE_ROWS = 30

const filled = ({ cells }: GridRow): number => cells.filter((cell) => !isBlank(cell)).length

export function hasKeyColumn({ cells }: GridRow, { isKeyColumn }: Reading): boolean {
  return isKeyColumn !== undefined && cells.some((cell) => typeof cell === 'string' && isKeyColumn(cell))
}

/** The first row that is no title. Whatever stands above it must be narrower, so that data never passes for a title. */
export function findHeader(grid: readonly GridRow[], reading: Reading): GridRow | undefined {
  const top = grid.slice(0, MAX_TITLE_ROWS).filter((row) => filled(row) > 0)
  const [first, second] = top.filter((row) => hasKeyColumn(row, reading))
  // A title that is itself a column's name ("Question") sits right above the real header.
  const isTitled =
    first && second && filled(first) === 1 && filled(second) > 1 && top[top.indexOf(first) + 1] === second
  const header = isTitled ? second : first
  if (header) {
    const titleWidth = filled(header) > 2 ? Math.max(2, filled(header) / 2) : 1
    if (top.slice(0, top.indexOf(header)).every((row) => filled(row) <= titleWidth)) return header
  }
  const widest = Math.max(...top.map(filled))
  return top.find((row) => filled(row) > widest / 2)
}

export function columnsOf(header: GridRow): string[] {
  return header.cells.map((cell) =>
    String(cell ?? '')
      .replace(/\p{Cf}/gu, '')
      .trim(),
  )
}

/** The rows below the header, each under its column names. Empty cells and empty rows are left out. */
export function tableRows(grid: readonly GridRow[], reading: Reading): Row[] {
  const { name, problems } = reading
  const header = findHeader(grid, reading)
  if (!header) return []
  const columns = columnsOf(header)
  checkColumns(columns, `${name}:${header.line}`)
  reading.checkHeader?.(columns.filter(Boolean), header.line)
  // pandas writes its index first, under no name.
  const firstNamed = columns.findIndex(Boolean)
  const isHeaderAgain = (cells: Cell[]): boolean => header.cells.every((cell, at) => (cell ?? '') === (cells[at] ?? ''))

  const rows: Row[] = []
  for (const { cells, line } of grid) {
    if (line <= header.line || cells.every(isBlank) || isHeaderAgain(cells)) continue
    const value: Fields = {}
    for (const [at, cell] of cells.entries()) {
      const column = columns[at]
      if (isBlank(cell) || at < firstNamed) continue
      if (column) value[column] = typeof cell === 'string' ? cell.trim().replace(/\r\n?/g, '\n') : cell
      else {
        const fix = 'Name the column, or put text that holds the separator in double quotes.'
        problems.add(`${name}:${line}`, `${quoted(cell)} is in column ${at + 1}, which has no header. ${fix}`)
      }
    }
    rows.push({ value, line })
  }
  return rows
}

function checkColumns(columns: string[], place: string): void {
  const seen = new Set<string>()
  for (const column of columns.filter(Boolean)) {
    if (seen.has(looseName(column))) throw new InputError(`${place}: two columns are named ${quoted(column)}.`)
    seen.add(looseName(column))
  }
}
