import { InputError } from './errors.js'
import { didYouMean } from './text.js'

/** What an option must be, in words for the error, and the test of it. */
export type OptionRule = readonly [description: string, accepts: (value: unknown) => boolean]

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

export const isString = (value: unknown): value is string => typeof value === 'string'

export const isFunction = (value: unknown): boolean => typeof value === 'function'

export const isScore = (value: unknown): value is number => typeof value === 'number' && value >= 0 && value <= 1

export const BOOLEAN: OptionRule = ['true or false', (value) => typeof value === 'boolean']
export const POSITIVE: OptionRule = ['a number above 0', (value) => typeof value === 'number' && value > 0]
export const FUNCTION: OptionRule = ['a function', isFunction]
export const COUNT: OptionRule = ['a whole number from 1', (value) => Number.isInteger(value) && Number(value) >= 1]

/** Vitest does not type-check, so a misspelt `thresholds` would otherwise turn a gate off in silence. */
export function checkOptions(owner: string, options: unknown, rules: Record<string, OptionRule>): void {
  if (!isRecord(options)) throw new InputError(`${owner} takes an object of options, not ${describeValue(options)}.`)
  for (const [name, value] of Object.entries(options)) {
    const rule = Object.hasOwn(rules, name) ? rules[name] : undefined
    if (!rule) throw new InputError(`${owner} has no option "${name}".${didYouMean(name, Object.keys(rules))}`)
    const [description, accepts] = rule
    if (value !== undefined && !accepts(value)) {
      throw new InputError(`${owner}: "${name}" must be ${description}, not ${describeValue(value)}.`)
    }
  }
}

export function describeValue(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value)
  if (typeof value === 'function') return 'a function'
  if (typeof value !== 'object' || value === null) return String(value)
  return Array.isArray(value) ? 'a list' : 'an object'
}
