import { isDeepStrictEqual } from 'node:util'
import { isRecord } from '../../core/options.js'
import { type Fields, valueAt } from '../values.js'

/** A change to the rows of a file, under the file's own keys. */
export interface RowEdits {
  /** By the row's place among the rows. */
  changed: { index: number; before: Fields; after: Fields }[]
  added: Fields[]
}

export interface Splice {
  start: number
  end: number
  text: string
}

/** Replaces parts of `source`, with its own kind of line break. All else stays byte for byte. */
export function applySplices(source: string, splices: readonly Splice[]): string {
  const lineBreak = /\r\n?|\n/.exec(source)?.[0] ?? '\n'
  let result = ''
  let done = 0
  for (const { start, end, text } of splices.toSorted((a, b) => a.start - b.start)) {
    result += source.slice(done, start) + text.replace(/\r\n?|\n/g, lineBreak)
    done = end
  }
  return result + source.slice(done)
}

/** Where each line starts and ends, without its line break. */
export function lineExtents(source: string): { start: number; end: number }[] {
  return Array.from(source.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g), ({ index, 1: line = '' }) => ({
    start: index,
    end: index + line.length,
  }))
}

/** Adds whole lines at the end. */
export function appendLines(source: string, lines: readonly string[]): Splice {
  const gap = lines.length === 0 || /(?:^|[\r\n])$/.test(source.slice(-1)) ? '' : '\n'
  return { start: source.length, end: source.length, text: gap + lines.map((line) => `${line}\n`).join('') }
}

/** What stands between the start of the line and `offset`. */
export function leadUpTo(source: string, offset: number): string {
  let start = offset
  while (start > 0 && source[start - 1] !== '\n' && source[start - 1] !== '\r') start--
  return source.slice(start, offset)
}

/** The innermost values that differ. `undefined` stands for one that is gone. */
export function differences(before: unknown, after: unknown, path: string[] = []): [string[], unknown][] {
  if (isDeepStrictEqual(before, after)) return []
  if (!isRecord(before) || !isRecord(after)) return [[path, after]]
  return Object.keys({ ...before, ...after }).flatMap((key) =>
    differences(valueAt(before, [key]), valueAt(after, [key]), [...path, key]),
  )
}
