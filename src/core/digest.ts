import { hash } from 'node:crypto'

/** A hash of a JSON value that ignores the order of object keys. */
export function digest(value: unknown, length = 12): string {
  return hash('sha256', JSON.stringify(value, sortKeys) ?? '').slice(0, length)
}

function sortKeys(_key: string, value: unknown): unknown {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) return value
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
}
