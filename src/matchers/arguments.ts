import { InputError } from '../core/errors.js'
import { plural } from '../core/text.js'
import { MAX_ASSIGNMENT_SIZE } from '../metrics/assignment.js'
import { isText } from '../metrics/blank.js'
import { show } from '../metrics/wording.js'

/** `undefined` gets its own words, because it nearly always comes from a misspelt field. */
export function wrongArgument(name: string, wanted: string, value: unknown): InputError {
  const hint = value === undefined ? '. Check that the case has this field and that its name is spelt right' : ''
  return new InputError(`${name} must be ${wanted}, got ${show(value)}${hint}`)
}

export function textArgument(name: string, value: unknown): string {
  if (!isText(value)) throw wrongArgument(name, 'a non-empty string', value)
  return value
}

/** Refuses at once what the assignment would refuse only after comparing every pair. */
export function checkPairable(name: string, expected: readonly unknown[]): void {
  if (expected.length <= MAX_ASSIGNMENT_SIZE) return
  throw new InputError(`${plural(expected.length, name)} are expected; the limit is ${MAX_ASSIGNMENT_SIZE}`)
}

/** One string stands for a list of one. */
export function textsArgument(name: string, value: unknown, { mayBeEmpty = false } = {}): string[] {
  const list: unknown[] = Array.isArray(value) ? [...value] : [value]
  if (!list.every(isText) || (list.length === 0 && !mayBeEmpty)) {
    throw wrongArgument(name, mayBeEmpty ? 'a list of non-empty strings' : 'one or more non-empty strings', value)
  }
  return list
}
