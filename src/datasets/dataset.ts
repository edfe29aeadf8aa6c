import { relative, resolve, sep } from 'node:path'
import type { Origin } from '../core/case.js'
import { InputError } from '../core/errors.js'
import { isRecord } from '../core/options.js'
import { decodeColumns } from './cells/columns.js'
import { checkCaseHeader, isInputColumn } from './cells/header.js'
import type { Reading, Row } from './formats/format.js'
import { deriveIds } from './ids.js'
import { Problems } from './problems.js'
import { formatOf, isTable, parseRows, readRowsFile } from './rows.js'
import { type CheckedCase, toCase } from './to-case.js'
import { type Fields, quoted } from './values.js'

/** One checked row of a dataset. */
export interface Entry {
  id: string
  case: CheckedCase
  /** The row as written, extra fields and all. */
  row: Fields
  origin?: Origin
}

interface RawRow {
  value: unknown
  line: number
}

/** Every row of a fixture file, of all areas, drafts included. `file` is taken from `root`. */
export function readDataset(file: string, root: string): Entry[] {
  const name = pathFromRoot(file, root)
  return parseDataset(readRowsFile(resolve(root, file), name), name)
}

export function parseDataset(bytes: Buffer, name: string): Entry[] {
  const reading = caseReading(name)
  const rows = parseRows(bytes, reading)
  refuseColumns(rows, name)
  if (isTable(name)) decodeColumns(rows, reading, formatOf(name) === 'xlsx')
  return checkRows(rows, reading.problems, (line) => `${name}:${line}`, name)
}

export function caseReading(name: string): Reading {
  return {
    name,
    problems: new Problems(),
    isKeyColumn: isInputColumn,
    checkHeader: (columns, line) => checkCaseHeader(columns, `${name}:${line}`),
  }
}

/** The same for rows that come from code or from a service. */
export function checkDataset(rows: readonly unknown[], name: string): Entry[] {
  const numbered = Array.from(rows, (value, index) => ({ value, line: index + 1 }))
  return checkRows(numbered, new Problems(), (line) => `${name}, case ${line}`)
}

/** A reviewed draft stays in its file, marked with the decision. */
export function awaitsReview({ case: item, row }: Entry): boolean {
  return item.draft === true && row.reviewed !== 'accepted' && row.reviewed !== 'rejected'
}

export function pathFromRoot(file: string, root: string): string {
  return relative(root, resolve(root, file)).replaceAll(sep, '/')
}

/** `{ "question": [...], "ground_truth": [...] }` would otherwise pass for one case with a list as its input. */
function refuseColumns([row, ...others]: Row[], name: string): void {
  if (!row || others.length > 0) return
  const isColumns =
    Object.values(row.value).every(Array.isArray) && ('question' in row.value || 'user_input' in row.value)
  if (isColumns) throw new InputError(`${name}: the file holds columns, not rows. Save one object for each case.`)
}

function checkRows(rows: RawRow[], problems: Problems, placeOf: (line: number) => string, file?: string): Entry[] {
  const entries: Entry[] = []
  const lines: number[] = []
  for (const { value: row, line } of rows) {
    try {
      if (!isRecord(row)) throw new InputError(`a case must be an object with an "input", not ${quoted(row)}.`)
      const item = toCase(row)
      entries.push({ id: item.id ?? '', case: item, row, origin: file === undefined ? undefined : { file, line } })
      lines.push(line)
    } catch (error) {
      problems.addError(placeOf(line), error)
    }
  }

  deriveIds(entries.filter(({ id }) => id === ''))
  const firstLines = new Map<string, number>()
  entries.forEach(({ id, case: item }, at) => {
    const line = lines[at] as number
    const first = firstLines.get(id)
    if (first === undefined) firstLines.set(id, line)
    else if (item.id) problems.add(placeOf(line), `the id ${quoted(id)} is repeated: ${placeOf(first)} has it too.`)
    else problems.add(placeOf(line), `this row is a duplicate of ${placeOf(first)}. Delete it, or give each an id.`)
  })
  problems.throwIfAny()
  return entries
}
