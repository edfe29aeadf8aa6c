import type * as Csv from 'csv-parse/sync'
import { InputError } from '../../core/errors.js'
import { isBlank } from '../values.js'
import { loadParser, type Reading, type Row } from './format.js'
import { findHeader, type GridRow, hasKeyColumn, MAX_TITLE_ROWS, tableRows } from './table.js'

export interface CsvRecord extends GridRow {
  cells: string[]
  /** More than 1 when a cell holds line breaks. */
  lineCount: number
}

const SEPARATORS = [',', ';', '\t', '|']
/** For a table of one column, whose commas and semicolons are all text. */
export const NO_SEPARATOR = '\u001f'
const HEADER_SEARCH_LENGTH = 100_000
const LINE_BREAK = /\r\n?|\n/g

export function parseCsv(text: string, reading: Reading): Row[] {
  const { records } = layOutCsv(text, reading)
  const header = findHeader(records, reading)
  const isStray = ({ cells, line }: CsvRecord): boolean =>
    header !== undefined && header.cells.length > 1 && line > header.line && cells.length === 1 && !isBlank(cells[0])
  for (const { line } of records.filter(isStray)) {
    const fix = 'Put a cell that spans lines in double quotes, and remove notes from below the header.'
    reading.problems.add(`${reading.name}:${line}`, `this line has no separator, unlike the header. ${fix}`)
  }
  return tableRows(
    records.filter((record) => !isStray(record)),
    reading,
  )
}

export function layOutCsv(text: string, reading: Reading): { separator: string; records: CsvRecord[] } {
  const declared = /^"?sep=(.)"?[\r\n]/i.exec(text)?.[1]
  const separator = declared ?? findSeparator(text, reading)
  const { records, isBroken } = split(text, separator)
  const last = records.at(-1)
  if (isBroken) throw badQuotes(reading.name, last ? last.line + last.lineCount : 1)
  const lines = records.some(({ lineCount }) => lineCount > 1) ? text.split(LINE_BREAK) : []
  for (const { cells, line, lineCount } of records) {
    if (lineCount === 1) continue
    // Stray quotes are let through as text, but one that opens a cell would swallow the rows below it.
    const source = lines.slice(line - 1, line - 1 + lineCount).join('\n')
    const spanning = cells.map((cell) => cell.replace(LINE_BREAK, '\n')).filter((cell) => cell.includes('\n'))
    if (!spanning.every((cell) => source.includes(quoteCell(cell)))) throw badQuotes(reading.name, line)
  }
  return { separator, records: declared ? records.slice(1) : records }
}

export function quoteCell(cell: string): string {
  return `"${cell.replaceAll('"', '""')}"`
}

/** The one that splits the header into most columns. */
function findSeparator(text: string, reading: Reading): string {
  const trials = SEPARATORS.map((separator) => {
    const header = findHeader(split(text.slice(0, HEADER_SEARCH_LENGTH), separator, MAX_TITLE_ROWS).records, reading)
    return { separator, isKeyed: header !== undefined && hasKeyColumn(header, reading), header }
  })
  const [best] = trials.sort(
    (a, b) => Number(b.isKeyed) - Number(a.isKeyed) || (b.header?.cells.length ?? 0) - (a.header?.cells.length ?? 0),
  )
  return best?.header && best.header.cells.length > 1 ? best.separator : NO_SEPARATOR
}

interface Split {
  records: CsvRecord[]
  isBroken: boolean
}

/** People type quotes inside unquoted cells, so a text that breaks the strict rules is read again under loose ones. */
function split(text: string, separator: string, limit?: number): Split {
  const strict = splitWith(text, { delimiter: separator, to: limit, trim: true })
  return strict.isBroken
    ? splitWith(text, { delimiter: separator, to: limit, ltrim: true, relax_quotes: true })
    : strict
}

function splitWith(text: string, options: Csv.Options): Split {
  const { parse }: typeof Csv = loadParser('csv-parse/sync')
  const records: CsvRecord[] = []
  let line = 1
  const keep = (cells: string[]): null => {
    // Counted here because the parser counts a CRLF inside quotes as two lines.
    const lineCount = cells.reduce((count, cell) => count + (cell.match(LINE_BREAK)?.length ?? 0), 1)
    records.push({ cells, line, lineCount })
    line += lineCount
    return null
  }
  try {
    parse(text, { ...options, record_delimiter: ['\r\n', '\n', '\r'], relax_column_count: true, on_record: keep })
    return { records, isBroken: false }
  } catch {
    return { records, isBroken: true }
  }
}

function badQuotes(name: string, line: number): InputError {
  return new InputError(
    `${name}:${line}: a double quote opens a cell and does not close it. Inside a quoted cell, write a quote twice ("").`,
  )
}
