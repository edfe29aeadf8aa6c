import { extname } from 'node:path'
import { InputError } from '../core/errors.js'
import { parseCsv } from './formats/csv.js'
import type { Reading, Row } from './formats/format.js'
import { parseJson } from './formats/json.js'
import { parseJsonl } from './formats/jsonl.js'
import { parseXlsx } from './formats/xlsx.js'
import { parseYaml } from './formats/yaml.js'
import { Problems } from './problems.js'
import { decodeText, readBytes } from './text.js'

export type { Row }
export type Format = 'jsonl' | 'json' | 'yaml' | 'csv' | 'xlsx'

const FORMATS: Record<string, Format> = {
  '.jsonl': 'jsonl',
  '.ndjson': 'jsonl',
  '.json': 'json',
  '.yaml': 'yaml',
  '.yml': 'yaml',
  '.csv': 'csv',
  '.tsv': 'csv',
  '.xlsx': 'xlsx',
}
const MAX_MEGABYTES: Record<Format, number> = { jsonl: 400, json: 400, csv: 200, yaml: 20, xlsx: 20 }
const TEXT_PARSERS = { jsonl: parseJsonl, json: parseJson, yaml: parseYaml, csv: parseCsv }

/** The rows of a file in any supported format. A table's cells come as saved: in CSV, all of them text. */
export function readRows(file: string, options: Partial<Reading> = {}): Row[] {
  const reading = { name: file, problems: new Problems(), ...options }
  const rows = parseRows(readRowsFile(file, reading.name), reading, file)
  if (!options.problems) reading.problems.throwIfAny()
  return rows
}

export function readRowsFile(file: string, name: string): Buffer {
  return readBytes(file, { name, maxMegabytes: MAX_MEGABYTES[formatOf(file)] })
}

export function parseRows(bytes: Buffer, reading: Reading, file: string = reading.name): Row[] {
  if (formatOf(file) === 'xlsx') return parseXlsx(bytes, reading)
  const text = decodeText(bytes, reading.name)
  return TEXT_PARSERS[textFormatOf(file, text)](text, reading)
}

export function formatOf(file: string): Format {
  const format = FORMATS[extname(file).toLowerCase()]
  if (format) return format
  throw new InputError(`${file}: unknown format. Save the file as one of: ${Object.keys(FORMATS).join(', ')}.`)
}

/** pandas and Hugging Face write one object a line into files named .json. */
export function textFormatOf(file: string, text: string): Exclude<Format, 'xlsx'> {
  const format = formatOf(file) as Exclude<Format, 'xlsx'>
  return format === 'json' && /^\s*\{.*\}[ \t]*[\r\n]\s*\{/.test(text) ? 'jsonl' : format
}

export function isTable(file: string): boolean {
  return ['csv', 'xlsx'].includes(formatOf(file))
}
