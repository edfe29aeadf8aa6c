import { isDeepStrictEqual } from 'node:util'
import type Json5 from 'json5'
import { InputError, messageOf } from '../../core/errors.js'
import { loadParser } from '../formats/format.js'
import { quoted } from '../values.js'
import type { ColumnKind } from './column-kind.js'

const NONE = /^(?:none|null|нет|无|[-–—])$/i
const FORMULA_GUARD = /^'(?='*[=+\-@])/
const LIST_MARK = /^(?:[-*•–]|\d{1,2}[.)])\s+/

/** What one cell's text stands for. Numbers and dates are left to the column as a whole. */
export function decodeCell(cell: string, kind: ColumnKind): unknown {
  const text = cell.replace(FORMULA_GUARD, '')
  if (kind === 'text') return text
  const data = parseData(text, kind)
  if (kind === 'input' || kind === 'value') return data ?? text
  if (data !== undefined) return [data].flat()
  // As a reference, «нет» is an answer.
  if (kind === 'references') return [text]
  if (NONE.test(text)) return []
  if (kind === 'passages') return [text]
  if (kind === 'sentences') return splitSentences(text)
  const names = splitNames(text)
  if (kind === 'names') return names
  if (names.every((name) => /^[\p{L}\p{N}_.-]+$/u.test(name))) return names.map((name) => ({ name }))
  throw new InputError(`${quoted(text)} is no list of calls. Write tool names, or [{"name": "…", "args": {…}}].`)
}

/** The inverse of `decodeCell`. A spreadsheet never takes the result for a formula. */
export function encodeCell(value: unknown, kind: ColumnKind): string {
  if (value === undefined) return ''
  if (typeof value !== 'string') return asTypedList(value, kind) ?? JSON.stringify(value)
  if (kind === 'value' && /^(?:[\d\s.,/+-]*|true|false|null|["[{].*)$/is.test(value)) return JSON.stringify(value)
  return /^'*[=+\-@]/.test(value) ? `'${value}` : value
}

/** A list as a person would type it, where that reads back the same. */
function asTypedList(value: unknown, kind: ColumnKind): string | undefined {
  if (!Array.isArray(value) || (kind !== 'names' && kind !== 'sentences')) return undefined
  const text = value.join(kind === 'names' ? ', ' : ' | ') || 'none'
  return /^[\p{L}\p{N}][^\r]*$/u.test(text) && isDeepStrictEqual(decodeCell(text, kind), value) ? text : undefined
}

/** JSON, or a list as Python prints it, which is how pandas saves one. */
function parseData(text: string, kind: ColumnKind): unknown {
  if (!/^[[{]/.test(text) && !(kind === 'value' && /^".*"$/s.test(text))) return undefined
  try {
    return JSON.parse(text)
  } catch {
    // Only a bracket followed by a quote or another bracket is surely meant as data: "[1] See below" is text.
    if (!/^[[{]\s*["'“„«‘[{]/.test(text) || (kind === 'input' && !/[\]}]$/.test(text))) return undefined
  }
  try {
    return (loadParser('json5') as typeof Json5).parse(text)
  } catch (error) {
    throw new InputError(`${quoted(text)} is not valid JSON (${messageOf(error).replace('JSON5: ', '')}).`)
  }
}

export function splitNames(text: string): string[] {
  return items(text.replace(/^\[(.*)\]$/s, '$1').split(/[,;|\n，；、]/))
}

/** A comma belongs to its sentence, unless it follows a question mark. Line breaks and bars outrank semicolons. */
function splitSentences(text: string): string[] {
  return items(text.split(/[\n|]/.test(text) ? /[\n|]/ : /[;；]|(?<=[?？])\s*[,，]/))
}

function items(parts: string[]): string[] {
  return parts.map((part) => part.trim().replace(LIST_MARK, '')).filter(Boolean)
}
