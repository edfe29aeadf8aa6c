import { InputError } from '../core/errors.js'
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

/** One string stands for a list of one. */
export function textsArgument(name: string, value: unknown, { mayBeEmpty = false } = {}): string[] {
  const list: unknown[] = Array.isArray(value) ? [...value] : [value]
  if (!list.every(isText) || (list.length === 0 && !mayBeEmpty)) {
    throw wrongArgument(name, mayBeEmpty ? 'a list of non-empty strings' : 'one or more non-empty strings', value)
  }
  return list
}
