import { createRequire } from 'node:module'
import type { Problems } from '../problems.js'
import type { Fields } from '../values.js'

export interface Row {
  value: Fields
  /** From 1. In a workbook, the row of the sheet. */
  line: number
}

export interface Reading {
  /** What errors call the file. */
  name: string
  /** Takes the faults of single rows. A fault of the whole file is thrown. */
  problems: Problems
  /** Tells a table's header from a title above it. */
  isKeyColumn?: (column: string) => boolean
  /** Sees a table's header before its rows, and throws to refuse it. */
  checkHeader?: (columns: string[], line: number) => void
}

/** Keys under which a JSON or YAML file may keep its list of rows. */
export const LIST_KEYS: readonly string[] = [
  'cases',
  'rows',
  'items',
  'data',
  'samples',
  'examples',
  'tests',
  'messages',
]

export const secondList = (key: string): string => `"${key}" is a second list of rows. Put all rows in one list.`

/** Parsers load on first use, and synchronously, because Vitest collects tests synchronously. */
export const loadParser: NodeJS.Require = createRequire(import.meta.url)
