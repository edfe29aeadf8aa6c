import { isDeepStrictEqual } from 'node:util'
import { InputError, messageOf } from '../../core/errors.js'
import { isRecord } from '../../core/options.js'
import { show } from '../wording.js'

/** Worded on demand: most of the pairs that are compared are never reported. */
export type Difference = () => string

/** An expected value, checked and ready to compare. */
export interface Pattern {
  /** The value may be left out or `null`, which is how strict tool schemas leave it out. */
  optional?: boolean
  /** Present when a plain object is expected. */
  fields?: ReadonlyMap<string, Pattern>
  /** The first difference, or nothing when `actual` is accepted. `path` names the value. */
  differs(actual: unknown, path: string): Difference | undefined
}

const MAX_DEPTH = 64

type Compile = (expected: unknown, path: string) => Pattern
type Operator = (operand: unknown, path: string, compile: Compile) => Pattern

/** What JSON fixtures write where code would use a matcher. */
const OPERATORS: Record<'$oneOf' | '$optional' | '$pattern' | '$any', Operator> = {
  $oneOf(operand, path, compile) {
    if (!Array.isArray(operand) || operand.length === 0) throw misuse(path, '$oneOf takes a list of values', operand)
    const choices = operand.map((choice) => compile(choice, path))
    return {
      ...accepting(
        () => `one of ${show(operand)}`,
        (actual) => choices.some((choice) => !choice.differs(actual, path)),
      ),
      optional: choices.some((choice) => choice.optional),
    }
  },
  $optional(operand, path, compile) {
    const { differs } = compile(operand, path)
    return { optional: true, differs: (actual, at) => (actual === null ? undefined : differs(actual, at)) }
  },
  $pattern(operand, path, compile) {
    if (typeof operand !== 'string' || operand === '')
      throw misuse(path, '$pattern takes a regular expression as a string', operand)
    try {
      return compile(new RegExp(operand, 'iu'), path)
    } catch (error) {
      throw new InputError(`${path}: ${messageOf(error)}`)
    }
  },
  $any(operand, path) {
    if (operand !== true) throw misuse(path, '$any takes true', operand)
    return accepting(
      () => 'any value',
      (actual) => actual !== null,
    )
  },
}

/** Throws an `InputError` for a value that cannot be what the user meant. `path` names it in that error. */
export function compilePattern(expected: unknown, path: string, depth = 0): Pattern {
  if (depth > MAX_DEPTH) throw new InputError(`expected arguments are nested more than ${MAX_DEPTH} deep`)
  const compile: Compile = (inner, at) => compilePattern(inner, at, depth + 1)

  if (expected === undefined)
    throw new InputError(`${path} is undefined: check the spelling of the field it comes from`)
  if (expected instanceof RegExp) {
    return accepting(
      () => `a match for ${expected}`,
      (actual) => typeof actual === 'string' && actual.search(expected) >= 0,
    )
  }
  if (isAsymmetricMatcher(expected)) {
    const sample = expected.sample === undefined ? '' : ` ${show(expected.sample)}`
    return accepting(
      () => `${expected}${sample}`,
      (actual) => expected.asymmetricMatch(actual, []),
    )
  }
  if (Array.isArray(expected)) return listPattern(expected, path, compile)
  if (isPlainObject(expected)) {
    const operator = operatorIn(expected, path)
    if (!operator) return objectPattern(compileFields(expected, path, compile))
    return OPERATORS[operator](expected[operator], path, compile)
  }
  if (typeof expected === 'function') throw misuse(path, 'wrap a predicate in expect.toSatisfy', expected)
  return accepting(
    () => show(expected),
    (actual) => actual === expected || isDeepStrictEqual(actual, expected),
  )
}

function operatorIn(expected: Record<string, unknown>, path: string): keyof typeof OPERATORS | undefined {
  const keys = Object.keys(expected)
  // Other keys that start with $ are data, as in a database query.
  const key = keys.find((each) => /^\$(oneOf|optional|pattern|any)$/i.test(each))
  if (key === undefined) return undefined
  if (keys.length === 1 && Object.hasOwn(OPERATORS, key)) return key as keyof typeof OPERATORS
  throw misuse(path, `write one of ${Object.keys(OPERATORS).join(', ')} as the only key of its object`, expected)
}

function compileFields(expected: Record<string, unknown>, path: string, compile: Compile): Map<string, Pattern> {
  return new Map(Object.entries(expected).map(([key, value]) => [key, compile(value, `${path}.${key}`)]))
}

/** How the field `key` of `actual` differs from its pattern. */
export function fieldDiffers(pattern: Pattern, actual: unknown, key: string, path: string): Difference | undefined {
  const value = isRecord(actual) && Object.hasOwn(actual, key) ? actual[key] : undefined
  if (value !== undefined) return pattern.differs(value, `${path}.${key}`)
  return pattern.optional ? undefined : () => `${path}.${key} is missing`
}

export function unexpectedFields(actual: unknown, fields: ReadonlyMap<string, Pattern>, path: string): Difference[] {
  return Object.entries(isRecord(actual) ? actual : {})
    .filter(([key, value]) => value !== undefined && !fields.has(key))
    .map(
      ([key]) =>
        () =>
          `${path}.${key} is not expected`,
    )
}

function objectPattern(fields: Map<string, Pattern>): Pattern {
  return {
    fields,
    differs(actual, at) {
      if (!isRecord(actual)) return () => `${at} is ${show(actual)}, expected an object`
      for (const [key, pattern] of fields) {
        const difference = fieldDiffers(pattern, actual, key, at)
        if (difference) return difference
      }
      return unexpectedFields(actual, fields, at)[0]
    },
  }
}

function listPattern(expected: unknown[], path: string, compile: Compile): Pattern {
  const items = expected.map((item, index) => compile(item, `${path}[${index}]`))
  return {
    differs(actual, at) {
      if (!Array.isArray(actual) || actual.length !== items.length) {
        return () => `${at} is ${show(actual)}, expected ${show(expected)}`
      }
      return items.map((item, index) => item.differs(actual[index], `${at}[${index}]`)).find(Boolean)
    },
  }
}

function accepting(wanted: () => string, accepts: (actual: unknown) => boolean): Pattern {
  return {
    differs: (actual, path) => (accepts(actual) ? undefined : () => `${path} is ${show(actual)}, expected ${wanted()}`),
  }
}

function isPlainObject(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]'
}

function isAsymmetricMatcher(
  value: unknown,
): value is { sample?: unknown; asymmetricMatch(actual: unknown, testers: []): boolean } {
  return isRecord(value) && typeof value.asymmetricMatch === 'function'
}

function misuse(path: string, rule: string, value: unknown): InputError {
  return new InputError(`${path}: ${rule}, got ${show(value)}`)
}
