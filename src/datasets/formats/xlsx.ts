import { spawnSync } from 'node:child_process'
import { extname } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { InputError } from '../../core/errors.js'
import { quoted } from '../values.js'
import { loadParser, type Reading, type Row } from './format.js'
import { findHeader, hasKeyColumn, tableRows } from './table.js'
import type { SheetGrid } from './xlsx-process.js'

const TIMEOUT_MS = 120_000
const MAX_OUTPUT_BYTES = 400 * 1024 * 1024

/** The rows of the one sheet that holds a table. Sheets of notes beside it are fine. */
export function parseXlsx(bytes: Uint8Array, reading: Reading): Row[] {
  const sheets = readSheets(bytes, reading.name).filter(({ grid }) => grid.length > 0)
  const keyed = sheets.filter(({ grid }) => {
    const header = findHeader(grid, reading)
    return header && hasKeyColumn(header, reading)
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

function readSheets(bytes: Uint8Array, name: string): SheetGrid[] {
  const extension = extname(import.meta.url)
  const script = fileURLToPath(new URL(`xlsx-process${extension}`, import.meta.url))
  // Only this repository's own tests run the source unbuilt.
  const loader = extension === '.ts' ? ['--import', pathToFileURL(loadParser.resolve('tsx')).href] : []
  const { status, signal, stdout, stderr } = spawnSync(process.execPath, [...loader, script], {
    input: bytes,
    encoding: 'utf8',
    maxBuffer: MAX_OUTPUT_BYTES,
    timeout: TIMEOUT_MS,
  })
  if (status === 0) return JSON.parse(stdout)
  if (signal) throw new InputError(`${name}: the workbook unpacks to more than can be read. Save it as "CSV UTF-8".`)
  throw new InputError(`${name}: not a readable workbook (${stderr}). Save it as .xlsx, with no password.`)
}
