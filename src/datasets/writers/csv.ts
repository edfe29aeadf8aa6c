import { isDeepStrictEqual } from 'node:util'
import { unique } from '../../core/collections.js'
import { encodeCell } from '../cells/cell.js'
import { columnKind } from '../cells/column-kind.js'
import { type CsvRecord, layOutCsv, NO_SEPARATOR, quoteCell } from '../formats/csv.js'
import type { Reading } from '../formats/format.js'
import { columnsOf, findHeader, tableRows } from '../formats/table.js'
import { type Fields, valueAt } from '../values.js'
import { appendLines, lineExtents, type RowEdits, type Splice } from './splice.js'

export function csvColumns(source: string, reading: Reading): string[] {
  const header = findHeader(layOutCsv(source, reading).records, reading)
  return header ? columnsOf(header) : []
}

/** A field that has no column gets one at the right. */
export function spliceCsv(source: string, { changed, added }: RowEdits, reading: Reading): Splice[] {
  const layout = layOutCsv(source, reading)
  const { records } = layout
  const header = findHeader(records, reading) as CsvRecord | undefined
  const oldColumns = header ? columnsOf(header) : []
  const keys = unique([...changed.map(({ after }) => after), ...added].flatMap(Object.keys))
  const newColumns = keys.filter((key) => !oldColumns.includes(key))
  const columns = [...oldColumns, ...newColumns]
  const isOneColumn = layout.separator === NO_SEPARATOR
  const separator = isOneColumn ? (/\.tsv$/i.test(reading.name) ? '\t' : ',') : layout.separator

  const lines = lineExtents(source)
  const extentOf = ({ line, lineCount }: CsvRecord): Omit<Splice, 'text'> => ({
    start: lines[line - 1]?.start ?? 0,
    end: lines[line + lineCount - 2]?.end ?? 0,
  })
  const quotesAll = header !== undefined && source[extentOf(header).start] === '"'
  const write = (cells: string[]): string =>
    cells
      .map((cell) => (quotesAll || cell.includes(separator) || /["\r\n]/.test(cell) ? quoteCell(cell) : cell))
      .join(separator)
  const cellOf = (row: Fields, column: string): string => encodeCell(valueAt(row, [column]), columnKind(column))

  const rows = tableRows(records, reading)
  const changeAt = new Map(changed.map((change) => [rows[change.index]?.line, change]))
  const rowLines = new Set(rows.map(({ line }) => line))
  const splices = records.flatMap((record): Splice[] => {
    const change = changeAt.get(record.line)
    const extent = extentOf(record)
    if (change) {
      const isKept = (column: string): boolean => isDeepStrictEqual(change.before[column], change.after[column])
      const cells = columns.map((column, at) =>
        isKept(column) ? (record.cells[at] ?? '') : cellOf(change.after, column),
      )
      return [{ ...extent, text: write(cells) }]
    }
    if (newColumns.length === 0 || (record !== header && !rowLines.has(record.line))) return []
    const more = record === header ? newColumns : columns.slice(record.cells.length).map(() => '')
    if (isOneColumn) return [{ ...extent, text: write([...record.cells, ...more]) }]
    return more.length > 0 ? [{ start: extent.end, end: extent.end, text: separator + write(more) }] : []
  })
  const newLines = added.map((row) => write(columns.map((column) => cellOf(row, column))))
  return [...splices, appendLines(source, header ? newLines : [write(columns), ...newLines])]
}
