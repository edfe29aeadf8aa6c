import { isRecord } from '../core/options.js'
import { clip } from '../core/text.js'

export type Fields = Record<string, unknown>

export const MAX_NESTING = 100
export const TOO_DEEP = `values are nested more than ${MAX_NESTING} deep, or contain themselves.`

export function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false
  if (depth >= MAX_NESTING) return true
  for (const key in value) if (isTooDeep((value as Fields)[key], depth + 1)) return true
  return false
}

export function isBlank(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === 'string' && value.trim() === '')
}

/** A yes or no as people and spreadsheets write it. */
export function parseFlag(cell: string): boolean | undefined {
  if (/^(?:true|t|yes|y|1|да|истина|是)$/i.test(cell)) return true
  return /^(?:false|f|no|n|0|нет|ложь|否)$/i.test(cell) ? false : undefined
}

/** A user's value inside an error message: short, on one line, with control characters escaped. */
export function quoted(value: unknown): string {
  return clip(JSON.stringify(value) ?? String(value), 60)
}

/** The form in which two names are compared: letter case, spaces, hyphens and underscores do not count. */
export function looseName(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_\p{Pd}\p{Cf}]+/gu, '')
}

/** A copy of `fields` with `value` at `path`. What was passed in stays as it is. */
export function withValue(fields: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value
  const current = isRecord(fields) ? fields : {}
  return { ...current, [key]: withValue(valueAt(current, [key]), rest, value) }
}

export function valueAt(fields: unknown, path: readonly string[]): unknown {
  return path.reduce((value, key) => (isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined), fields)
}
