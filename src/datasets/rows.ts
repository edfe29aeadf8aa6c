import { extname } from 'node:path'
import { InputError } from '../core/errors.js'
import type { Reading, Row } from './formats/format.js'
import { parseJson } from './formats/json.js'
import { parseJsonl } from './formats/jsonl.js'
import { Problems } from './problems.js'
import { readText } from './text.js'

export type { Row }

/** The rows of a file in any supported format. */
export function readRows(file: string, options: Partial<Reading> = {}): Row[] {
  const reading = { name: file, problems: new Problems(), ...options }
  const parse = { '.jsonl': parseJsonl, '.json': parseJson }[extname(file).toLowerCase()]
  if (!parse) throw new InputError(`${reading.name}: unknown format.`)
  const rows = parse(readText(file, reading), reading)
  if (!options.problems) reading.problems.throwIfAny()
  return rows
}
