import { InputError, messageOf } from '../../core/errors.js'
import { isRecord } from '../../core/options.js'
import { quoted } from '../values.js'
import type { Reading, Row } from './format.js'

const BLANK_OR_COMMENT = /^\s*(?:$|\/\/|#)/

export function parseJsonl(text: string, { name, problems }: Reading): Row[] {
  if (/^\s*(?:\[\s*\{|[[{][ \t]*[\r\n])/.test(text)) {
    throw new InputError(`${name}:1: a .jsonl file holds one whole object on each line. Rename a JSON list to .json.`)
  }
  const rows: Row[] = []
  let line = 0
  for (const source of text.split(text.includes('\n') ? '\n' : '\r')) {
    line++
    if (source[0] !== '{' && BLANK_OR_COMMENT.test(source)) continue
    try {
      const value: unknown = JSON.parse(source.trim())
      if (isRecord(value)) rows.push({ value, line })
      else problems.add(`${name}:${line}`, `a row must be an object, not ${quoted(value)}.`)
    } catch (error) {
      problems.add(`${name}:${line}`, `not valid JSON: ${messageOf(error)}`)
    }
  }
  return rows
}
