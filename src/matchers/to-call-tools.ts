import type { ToolCall } from '../core/agent.js'
import { InputError } from '../core/errors.js'
import { type CallPattern, compileCall, type ExpectedCall } from '../metrics/tools/expected-call.js'
import { type ToolRules, toolScores } from '../metrics/tools/tool-calls.js'
import { isBlank } from '../metrics/values.js'
import { EMPTY_REPLY } from '../metrics/wording.js'
import { flagOption, textsArgument, wrongArgument } from './arguments.js'
import { defineMatcher } from './definition.js'
import { areToolCalls, type Subject } from './subject.js'

export interface ToolOptions extends ToolRules {
  /** Other lists of calls that are just as right. The list that scores best counts. */
  alternatives?: readonly (readonly ExpectedCall[])[]
}

export const matcher = defineMatcher({
  metrics: ['tool_selection', 'tool_arguments'],
  options: ['ordered', 'allowExtraCalls', 'exactArgs', 'forbidden', 'alternatives'],
  takesList: true,
  prepare(expected: readonly ExpectedCall[], options: ToolOptions) {
    const { alternatives = [], forbidden = [] } = options
    if (!Array.isArray(alternatives)) throw wrongArgument('alternatives', 'a list of lists of calls', alternatives)
    const accepted = [
      compileCalls('calls', expected),
      ...alternatives.map((calls) => compileCalls('an alternative', calls)),
    ]
    const rules = {
      ordered: flagOption('ordered', options.ordered),
      allowExtraCalls: flagOption('allowExtraCalls', options.allowExtraCalls),
      exactArgs: flagOption('exactArgs', options.exactArgs),
      forbidden: textsArgument('forbidden', forbidden, { mayBeEmpty: true }),
    }
    const clash = rules.forbidden.find((name) => accepted.flat().some((call) => call.names.includes(name)))
    if (clash) throw new InputError(`${clash} is both expected and forbidden`)
    return {
      min: { tool_selection: 1, tool_arguments: 1 },
      score(subject) {
        const calls = callsIn(subject)
        return calls ? toolScores(calls, accepted, rules) : { tool_selection: EMPTY_REPLY, tool_arguments: EMPTY_REPLY }
      },
    }
  },
})

function compileCalls(name: string, calls: unknown): CallPattern[] {
  if (!Array.isArray(calls)) throw wrongArgument(name, 'a list of { name, args } ([] for no call)', calls)
  return Array.from(calls, compileCall)
}

/** Nothing for a reply with nothing in it, which did not choose to call no tool. */
function callsIn({ reply, data, span }: Subject): ToolCall[] | undefined {
  if (areToolCalls(data)) return data as ToolCall[]
  if (data !== undefined && !span) throw wrongArgument('the list given to expect()', 'a list of { name, args }', data)
  const isEmpty = isBlank(reply.text) && !reply.verdict && !reply.clarifications?.length
  return reply.toolCalls ?? (isEmpty ? undefined : [])
}
