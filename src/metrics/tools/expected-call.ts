import type { ToolCall } from '../../core/agent.js'
import { InputError } from '../../core/errors.js'
import { isRecord } from '../../core/options.js'
import { didYouMean } from '../../core/text.js'
import { isText } from '../blank.js'
import { show } from '../wording.js'
import { compilePattern, type Difference, fieldDiffers, type Pattern, unexpectedFields } from './pattern.js'

/**
 * A call that the agent should make; a string is a name with any arguments. `name` may list accepted tools. A value in
 * `args` may be a Vitest asymmetric matcher, a RegExp, or one of `{ $oneOf }`, `{ $optional }`, `{ $pattern }` and `{ $any }`.
 */
export type ExpectedCall = string | { name: string | readonly string[]; args?: object }

export interface CallPattern {
  names: readonly string[]
  /** What the call counts for in `tool_arguments`: its required arguments, or the call itself when it has none. */
  required: number
  compare(call: ToolCall, exactArgs: boolean): ArgumentComparison
}

export interface ArgumentComparison {
  /** Required arguments that do not match. */
  wrong: Difference[]
  /** Optional arguments with a wrong value, and unexpected ones. They can lose points but never earn any. */
  stray: Difference[]
}

const CALL_FIELDS = ['name', 'args']
/** Harmless leftovers of a call copied from a LangChain trace. */
const IGNORED_FIELDS = ['id', 'type']

export function compileCall(expected: unknown): CallPattern {
  const call = typeof expected === 'string' ? { name: expected } : expected
  const names = isRecord(call) ? [call.name].flat() : []
  if (!isRecord(call) || names.length === 0 || !names.every(isText)) {
    throw new InputError(`an expected call must be a tool's name or { name, args }, got ${show(expected)}`)
  }
  const label = names.join(' or ')
  // Under a misspelt key the arguments would go unchecked, and every call would match.
  const unknown = Object.keys(call).find((key) => !CALL_FIELDS.includes(key) && !IGNORED_FIELDS.includes(key))
  if (unknown !== undefined) {
    throw new InputError(
      `the expected call to ${label} has "${unknown}"; it takes name and args.${didYouMean(unknown, CALL_FIELDS)}`,
    )
  }
  if (!('args' in call)) return { names, required: 1, compare: () => ({ wrong: [], stray: [] }) }
  if (!isRecord(call.args)) throw new InputError(`the args of ${label} must be an object, got ${show(call.args)}`)

  const pattern = compilePattern(call.args, label)
  return { names, ...(pattern.fields ? byField(pattern.fields) : asWhole(pattern)) }
}

function byField(fields: ReadonlyMap<string, Pattern>): Omit<CallPattern, 'names'> {
  return {
    required: Math.max(1, [...fields.values()].filter((field) => !field.optional).length),
    compare({ name, args }, exactArgs) {
      const comparison: ArgumentComparison = { wrong: [], stray: exactArgs ? unexpectedFields(args, fields, name) : [] }
      // Arguments left as text hide their fields, so a wrong optional or unexpected one would pass.
      if (!isRecord(args ?? {})) comparison.stray.push(() => `${name}'s args are ${show(args)}, expected an object`)
      for (const [key, field] of fields) {
        const difference = fieldDiffers(field, args, key, name)
        if (difference) comparison[field.optional ? 'stray' : 'wrong'].push(difference)
      }
      return comparison
    },
  }
}

/** One matcher or operator that stands for all of a call's arguments. */
function asWhole(pattern: Pattern): Omit<CallPattern, 'names'> {
  return {
    required: 1,
    compare({ name, args = {} }) {
      const difference = pattern.differs(args, `${name}'s args`)
      return { wrong: difference ? [difference] : [], stray: [] }
    },
  }
}
