import { InputError } from '../../core/errors.js'
import { runScript } from '../../core/run-script.js'
import { looseName, quoted } from '../values.js'
import type { Reading, Row } from './format.js'
import { columnsOf, findHeader, type GridRow, hasKeyColumn, tableRows } from './table.js'
import type { SheetGrid } from './xlsx-process.js'

const TIMEOUT_MS = 120_000

/** The rows of the one sheet that holds a table. Sheets of notes beside it are fine. */
export function parseXlsx(bytes: Uint8Array, reading: Reading): Row[] {
  const sheets = readSheets(bytes, reading.name).filter(({ grid }) => grid.length > 0)
  const headers = sheets.map(({ grid }) => findHeader(grid, reading))
  const keyHeaders = headers.filter((header) => header && hasKeyColumn(header, reading))
  const columns = new Set(keyHeaders.flatMap(namesIn))
  // A sheet that repeats half of the columns holds rows too, even when its key column is misspelt.
  const keyed = sheets.filter((_, at) => {
    const names = namesIn(headers[at])
    return (
      keyHeaders.includes(headers[at]) ||
      names.filter((name) => columns.has(name)).length * 2 >= Math.max(names.length, 1)
    )
  })
  const tables = keyed.length > 0 ? keyed : sheets
  const visible = tables.filter(({ isHidden }) => !isHidden)
  const [sheet, ...others] = visible.length > 0 ? visible : tables
  if (!sheet) return []
  if (others.length > 0 && (keyed.length > 0 || !reading.checkHeader)) {
    const names = [sheet, ...others].map(({ name }) => quoted(name)).join(', ')
    throw new InputError(`${reading.name}: several sheets hold rows (${names}). Put them on one, or in separate files.`)
  }
  for (const { line, column, cause } of sheet.unreadable) {
    reading.problems.add(`${reading.name}:${line}`, `the cell in column ${column} ${cause}`)
  }
  return tableRows(sheet.grid, reading)
}

const namesIn = (header: GridRow | undefined): string[] =>
  header ? columnsOf(header).filter(Boolean).map(looseName) : []

function readSheets(bytes: Uint8Array, name: string): SheetGrid[] {
  const { status, signal, stdout, stderr } = runScript('xlsx', bytes, TIMEOUT_MS)
  if (status === 0) return JSON.parse(stdout)
  if (signal) throw new InputError(`${name}: the workbook unpacks to more than can be read. Save it as "CSV UTF-8".`)
  throw new InputError(`${name}: not a readable workbook (${stderr}). Save it as .xlsx, with no password.`)
}
