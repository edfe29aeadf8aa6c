import { existsSync, realpathSync } from 'node:fs'
import { resolve } from 'node:path'
import { digest } from '../core/digest.js'
import { InputError } from '../core/errors.js'
import { writeFileAtomic } from '../core/files.js'
import { caseReading, type Entry, parseDataset, pathFromRoot } from './dataset.js'
import { formatOf, readRowsFile, textFormatOf } from './rows.js'
import { decodeText } from './text.js'
import { toCase } from './to-case.js'
import { type Fields, quoted } from './values.js'
import { csvColumns, spliceCsv } from './writers/csv.js'
import { spliceJson, spliceJsonl } from './writers/json.js'
import { withCaseValue } from './writers/row-keys.js'
import { applySplices, differences, type RowEdits } from './writers/splice.js'
import { spliceYaml } from './writers/yaml.js'

export interface CaseEdits {
  /** New rows: cases, with any extra fields. */
  add?: readonly object[]
  /** For each case id, the fields to replace. `undefined` removes a field. */
  change?: ReadonlyMap<string, Fields>
}

const SPLICERS = { jsonl: spliceJsonl, json: spliceJson, yaml: spliceYaml, csv: spliceCsv }
const BYTE_ORDER_MARK = '\uFEFF'

/**
 * Adds and changes cases in a fixture file, which need not exist yet. Other rows, fields and comments stay as they are.
 * The new text is read back first, and nothing is written unless it gives exactly the cases intended.
 */
export function editCases(file: string, root: string, { add = [], change = new Map() }: CaseEdits): void {
  if (add.length === 0 && change.size === 0) return
  const name = pathFromRoot(file, root)
  if (formatOf(name) === 'xlsx') {
    const fix = 'Make the change in the spreadsheet, or save the fixture as "CSV UTF-8".'
    throw new InputError(`${name}: a workbook cannot be rewritten without losing some of its content. ${fix}`)
  }
  const given = resolve(root, file)
  const path = existsSync(given) ? realpathSync(given) : given
  const bytes = existsSync(path) ? readRowsFile(path, name) : Buffer.alloc(0)
  const entries = parseDataset(bytes, name)
  const source = decodeText(bytes, name)
  const format = textFormatOf(name, source)

  const columns = format === 'csv' ? csvColumns(source, caseReading(name)) : undefined
  const edits = rowEdits(name, entries, { add, change }, columns)
  // Without the mark, Excel opens a new table in the system's code page and garbles Russian and Chinese.
  const isMarked = bytes.length === 0 ? format === 'csv' : bytes.toString('utf8', 0, 3) === BYTE_ORDER_MARK
  const mark = isMarked ? BYTE_ORDER_MARK : ''
  const written = Buffer.from(mark + applySplices(source, SPLICERS[format](source, edits, caseReading(name))))
  checkReadBack(name, written, entries, edits)
  writeFileAtomic(path, written)
}

function rowEdits(name: string, entries: Entry[], { add, change }: Required<CaseEdits>, columns?: string[]): RowEdits {
  const rewrite = (row: Fields, current: Fields, fields: object): Fields => {
    const spelling = { keys: columns ?? Object.keys(row), isTable: columns !== undefined }
    const changes = differences(current, { ...current, ...fields })
    return changes.reduce((done, [path, value]) => withCaseValue(done, path, value, spelling), row)
  }
  const places = new Map(entries.map(({ id }, index) => [id, index]))
  const changed = [...change].map(([id, fields]) => {
    const index = places.get(id) ?? -1
    const entry = entries[index]
    if (!entry) throw new InputError(`${name}: no case has the id ${quoted(id)}.`)
    return { index, before: entry.row, after: rewrite(entry.row, { ...entry.row, ...entry.case }, fields) }
  })
  // Only a table has a spelling for a new row to follow.
  const added: Fields[] = JSON.parse(JSON.stringify(add))
  return { changed, added: columns ? added.map((row) => rewrite({}, {}, row)) : added }
}

function checkReadBack(name: string, written: Buffer, entries: Entry[], { changed, added }: RowEdits): void {
  const rewritten = new Map(changed.map(({ index, after }) => [index, after]))
  const intended = [...entries.map(({ row }, index) => rewritten.get(index) ?? row), ...added]
  let cause: string | undefined
  try {
    const read = parseDataset(written, name)
    const at = intended.findIndex((row, index) => !isSameCase(row, read[index]))
    if (at >= 0 || read.length !== intended.length) {
      cause = `the row at line ${read[at]?.origin?.line ?? 'end'} would read back differently in this format.`
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    cause = error.message
  }
  if (cause) throw new InputError(`${name} is unchanged, because after the edit: ${cause}`)
}

function isSameCase(row: Fields, read: Entry | undefined): boolean {
  if (!read) return false
  return JSON.stringify(row) === JSON.stringify(read.row) || digest(comparable(row)) === digest(comparable(read.row))
}

/** A table cannot keep the spaces around a text or the kind of its line breaks, and reads one name as a list of one. */
function comparable(row: Fields): unknown {
  return JSON.parse(JSON.stringify(toCase(row)), (key, value) => {
    if (key === 'categories' || key === 'questions') return [value ?? []].flat()
    return typeof value === 'string' ? value.trim().replace(/\r\n?/g, '\n') : value
  })
}
