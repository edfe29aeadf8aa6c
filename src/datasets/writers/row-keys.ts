import { isRecord } from '../../core/options.js'
import { fieldName } from '../field-names.js'
import { type Fields, looseName, valueAt, withValue } from '../values.js'

/** How a file spells its fields. */
export interface Spelling {
  keys: readonly string[]
  /** In a table, the parts of `expected` get a column each. */
  isTable: boolean
}

/** A copy of `row` with one value of its case set, under the key that the file uses for it, such as `ground_truth`. */
export function withCaseValue(row: Fields, path: string[], value: unknown, spelling: Spelling): Fields {
  const keys = spelling.keys.map((key) => ({ key, path: pathOf(key) }))
  const isSplit = keys.some((other) => other.path.length > path.length && startsWith(other.path, path))
  const holders = keys.filter((other) => startsWith(path, other.path))
  const holdsNow = (other: (typeof keys)[number]): number =>
    Number(valueAt(row, [other.key, ...path.slice(other.path.length)]) !== undefined)
  const isAlias = (other: (typeof keys)[number]): number => Number(fieldName(other.key)?.isAlias ?? false)
  const [holder] = holders.sort(
    (a, b) => holdsNow(b) - holdsNow(a) || isAlias(a) - isAlias(b) || b.path.length - a.path.length,
  )

  const wantsColumns = spelling.isTable && !holder && path.join('.') === 'expected'
  if (isRecord(value) && Object.keys(value).length > 0 && (isSplit || wantsColumns)) {
    return Object.entries(value).reduce((done, [key, part]) => withCaseValue(done, [...path, key], part, spelling), row)
  }
  const fallback = spelling.isTable ? [path.join('.')] : path
  return withValue(row, holder ? [holder.key, ...path.slice(holder.path.length)] : fallback, value) as Fields
}

function pathOf(key: string): string[] {
  const name = fieldName(key)
  return name && !name.slipFor ? name.path : [key]
}

function startsWith(path: readonly string[], prefix: readonly string[]): boolean {
  return (
    prefix.length <= path.length &&
    prefix.every((part, at) => (at > 0 ? part === path[at] : looseName(part) === looseName(path[0] ?? '')))
  )
}
