import { digest } from '../../core/digest.js'
import { isRecord } from '../../core/options.js'
import { toCase } from '../../datasets/to-case.js'
import type { Fields } from '../../datasets/values.js'

/** The part of a dataset item that holds a case. */
export interface ItemContent {
  input?: unknown
  expectedOutput?: unknown
  metadata?: unknown
}

/** Under `metadata.evalbound`: what an item has no place for. */
interface Stash {
  /** The row's extra fields, such as a note. */
  fields?: Fields
  /** Values that Langfuse may store in another form: a blank as nothing, the text "42" as a number. */
  exact?: Fields
}

const CASE_FIELDS = ['area', 'group', 'tags', 'history', 'reply']

const prefixOf = (datasetId: string): string => `${digest(datasetId, 8)}:`

/** An item's id holds 255 characters. */
export const MAX_CASE_ID_LENGTH: number = 255 - prefixOf('').length

/** Item ids are unique in a project and case ids only in a dataset, so a mark of the dataset goes first. */
export function itemIdOf(datasetId: string, caseId: string): string {
  return prefixOf(datasetId) + caseId
}

export function caseIdOf(datasetId: string, itemId: string): string {
  const prefix = prefixOf(datasetId)
  return (itemId.startsWith(prefix) ? itemId.slice(prefix.length) : itemId).trim()
}

/** `row` has the case's fields under their own names, its extra fields, and no id. */
export function toItem(row: Fields): ItemContent {
  const { input, expected, ...rest } = row
  const exact = pick({ input, expected }, (_, value) => value !== undefined && isRespelt(value))
  const caseFields = pick(rest, (key) => CASE_FIELDS.includes(key))
  const build = (metadata: Fields, fields: Fields): ItemContent => {
    const stash = pick({ fields, exact }, (_, part) => hasKeys(part))
    return {
      input,
      expectedOutput: expected,
      metadata: { ...metadata, ...caseFields, ...(hasKeys(stash) && { evalbound: stash }) },
    }
  }
  const extras = pick(rest, (key) => !CASE_FIELDS.includes(key))
  const { metadata, ...others } = extras
  const unfolded = isRecord(metadata) ? build(metadata, others) : undefined
  return unfolded && digest(toRow(unfolded)) === digest(row) ? unfolded : build({}, extras)
}

/** Metadata that evalbound did not write, and cannot use, goes to the row's `metadata`. */
export function toRow({ input, expectedOutput, metadata }: ItemContent): Fields {
  const all = isRecord(metadata) ? metadata : {}
  const { fields, exact }: Stash = isRecord(all.evalbound) ? all.evalbound : {}
  const restored = (field: string, value: unknown): unknown => {
    const written = exact?.[field]
    if (written !== undefined && digest(asStored(written)) === digest(asStored(value))) return written
    return value === '' || value === null ? undefined : value
  }
  const row: Fields = { input: restored('input', input), expected: restored('expected', expectedOutput) }
  const foreign = pick(all, (key, value) => {
    const field = key.trim().toLowerCase()
    if (!CASE_FIELDS.includes(field) || field in row || !suits(field, value)) return key !== 'evalbound'
    row[field] = value
    return false
  })
  const rest = isRecord(metadata) ? (hasKeys(foreign) ? foreign : undefined) : metadata || undefined
  return pick(
    { ...row, ...(isRecord(fields) && fields), ...(rest !== undefined && { metadata: rest }) },
    (_, value) => value !== undefined,
  )
}

/** An item made from a trace carries the trace's metadata, where "tags" or "group" may mean anything. */
function suits(field: string, value: unknown): boolean {
  try {
    return field in toCase({ input: '', [field]: value })
  } catch {
    return false
  }
}

function isRespelt(value: unknown): boolean {
  return value === null || asStored(value) !== value
}

function asStored(value: unknown): unknown {
  if (value === '' || value === undefined) return null
  try {
    return typeof value === 'string' ? asStored(JSON.parse(value)) : value
  } catch {
    return value
  }
}

function pick(fields: Fields, isKept: (key: string, value: unknown) => boolean): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([key, value]) => isKept(key, value)))
}

function hasKeys(value: unknown): boolean {
  return isRecord(value) && Object.keys(value).length > 0
}
