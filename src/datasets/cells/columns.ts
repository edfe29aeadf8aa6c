import { groupBy } from '../../core/collections.js'
import { InputError } from '../../core/errors.js'
import { fieldName } from '../field-names.js'
import type { Reading, Row } from '../formats/format.js'
import { quoted } from '../values.js'
import { decodeCell } from './cell.js'
import { columnKind } from './column-kind.js'
import { dateReader } from './dates.js'
import { booleanReader, numberReader } from './numbers.js'

export function isInputColumn(column: string): boolean {
  const name = fieldName(column)
  return name?.path[0] === 'input' && !name.slipFor
}

/** One error for a bad header, in place of one for each row. */
export function checkCaseHeader(columns: string[], place: string): void {
  const paths = columns.map(fieldName).flatMap((name) => (name && !name.slipFor ? [name.path.join('.')] : []))
  for (const column of columns) {
    const name = fieldName(column)
    if (name?.slipFor && !paths.includes(name.path.join('.'))) {
      throw new InputError(`${place}: unknown column ${quoted(column)}. Did you mean "${name.slipFor}"?`)
    }
  }
  if (!columns.some(isInputColumn)) {
    throw new InputError(`${place}: the header has no "input" column. Its columns: ${columns.map(quoted).join(', ')}.`)
  }
}

/** Turns the cells of a table of cases into values, in place. `areTyped`: the file itself tells numbers from text. */
export function decodeColumns(rows: readonly Row[], { name, problems }: Reading, areTyped: boolean): void {
  for (const column of new Set(rows.flatMap(({ value }) => Object.keys(value)))) {
    const kind = columnKind(column)
    const decode = (row: Row, read: (cell: string) => unknown): void => {
      problems.attempt(
        () => `${name}:${row.line}: ${column}`,
        () => {
          row.value[column] = read(String(row.value[column]))
        },
      )
    }
    const filled = rows.filter(({ value }) => value[column] !== undefined)
    if (kind !== 'value') {
      for (const row of filled) decode(row, (cell) => decodeCell(cell, kind))
      continue
    }
    const texts = filled.filter(({ value }) => typeof value[column] === 'string')
    const byShape = groupBy(texts, ({ value }) => /^(?:["[{]|null$)/.test(String(value[column])))
    for (const row of byShape.get(true) ?? []) decode(row, (cell) => (cell === 'null' ? null : decodeCell(cell, kind)))
    const plain = byShape.get(false) ?? []
    const cells = plain.map(({ value }) => String(value[column]))
    const read =
      (areTyped ? undefined : (numberReader(cells) ?? booleanReader(cells))) ??
      // The agent gets a date as the customer typed it.
      (isInputColumn(column) ? undefined : dateReader(cells))
    for (const row of plain) decode(row, read ?? ((cell) => decodeCell(cell, kind)))
  }
}
