import type * as Jsonc from 'jsonc-parser'
import { InputError } from '../../core/errors.js'
import { type Fields, MAX_NESTING, quoted, TOO_DEEP } from '../values.js'
import { LIST_KEYS, loadParser, type Reading, type Row, secondList } from './format.js'

/** Where a row's text lies. */
interface Extent {
  start: number
  end: number
  line: number
}

export interface JsonLayout {
  rows: Extent[]
  /** The offset of the list's opening bracket. Left out when the file is a single row. */
  listStart?: number
}

export const jsonc = (): typeof Jsonc => loadParser('jsonc-parser')

export function parseJson(text: string, reading: Reading): Row[] {
  return layOutJson(text, reading).rows.map(({ start, end, line }) => ({
    value: parseRow(text.slice(start, end)),
    line,
  }))
}

/** Finds the rows of a list, of an object that wraps one, or the single row. Comments and trailing commas are fine. */
export function layOutJson(text: string, { name, problems, isKeyColumn }: Reading): JsonLayout {
  const layout: JsonLayout = { rows: [] }
  const open: Omit<Extent, 'end'>[] = []
  let whole: Extent | undefined
  let listDepth: number | undefined
  let key = ''
  let isOneRow = false
  /** A list beside that of the rows, while it is open, and then the first such list that holds rows too. */
  let otherList: { key: string; line: number } | undefined
  let strayList: typeof otherList
  const refuse = (what: string, line: number): void => {
    if (open.length === 0 || open.length === listDepth) {
      problems.add(`${name}:${line + 1}`, `a row must be an object, not ${what}.`)
    }
  }
  const enter = (start: number, line: number): void => {
    if (open.push({ start, line: line + 1 }) > 2 * MAX_NESTING) throw new InputError(`${name}:${line + 1}: ${TOO_DEEP}`)
  }
  const visitor: Jsonc.JSONVisitor = {
    onObjectProperty: (property) => {
      key = property
      if (open.length === 1 && listDepth === undefined && isKeyColumn?.(key)) isOneRow = true
      if (open.length === 3 && isKeyColumn?.(key)) strayList ??= otherList
    },
    onObjectBegin: (start, _length, line) => {
      enter(start, line)
    },
    onObjectEnd: (offset) => {
      const opened = open.pop()
      if (opened && open.length === listDepth) layout.rows.push({ ...opened, end: offset + 1 })
      else if (opened && open.length === 0) whole = { ...opened, end: offset + 1 }
    },
    onArrayBegin: (start, _length, line) => {
      if (
        listDepth === undefined &&
        (open.length === 0 || (open.length === 1 && !isOneRow && LIST_KEYS.includes(key)))
      ) {
        if (layout.listStart !== undefined) problems.add(`${name}:${line + 1}`, secondList(key))
        layout.listStart = start
        listDepth = open.length + 1
      } else if (open.length === 1 && listDepth === undefined) otherList = { key, line }
      else refuse('a list', line)
      enter(start, line)
    },
    onArrayEnd: () => {
      if (open.length === listDepth) listDepth = undefined
      open.pop()
      if (open.length === 1) otherList = undefined
    },
    onLiteralValue: (value, _offset, _length, line) => refuse(quoted(value), line),
    onError: (code, offset, _length, line, column) => {
      const cause = jsonc()
        .printParseErrorCode(code)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase()
      throw new InputError(
        `${name}:${line + 1}: not valid JSON: ${cause} at column ${column + 1}: ${quoted(text.slice(offset, offset + 20))}`,
      )
    },
  }
  jsonc().visit(text, visitor, { allowTrailingComma: true, allowEmptyContent: true })
  if ((isOneRow || layout.listStart === undefined) && whole) return { rows: [whole] }
  if (strayList) problems.add(`${name}:${strayList.line + 1}`, secondList(strayList.key))
  return layout
}

function parseRow(source: string): Fields {
  try {
    return JSON.parse(source)
  } catch {
    return jsonc().parse(source)
  }
}
