import type { ToolCall } from '../core/agent.js'
import { InputError } from '../core/errors.js'
import { BOOLEAN } from '../core/options.js'
import { isBlank, isText } from '../metrics/blank.js'
import { compileCall, type ExpectedCall } from '../metrics/tools/expected-call.js'
import { type ToolRules, toolScores } from '../metrics/tools/tool-calls.js'
import { EMPTY_REPLY, show } from '../metrics/wording.js'
import { checkPairable, wrongArgument } from './arguments.js'
import { defineMatcher } from './definition.js'
import { areToolCalls, type Subject } from './subject.js'

export interface ToolOptions extends ToolRules {
  /** Other lists of calls that are just as right. The list that scores best counts. */
  alternatives?: readonly (readonly ExpectedCall[])[]
}

export const matcher = defineMatcher({
  metrics: ['tool_selection', 'tool_arguments'],
  options: {
    ordered: BOOLEAN,
    allowExtraCalls: BOOLEAN,
    exactArgs: BOOLEAN,
    forbidden: ['a list of tool names', (value) => Array.isArray(value) && value.every(isText)],
    alternatives: ['a list of lists of calls', (value) => Array.isArray(value) && value.every(Array.isArray)],
  },
  takesList: true,
  prepare(expected: readonly ExpectedCall[], { alternatives = [], ...rules }: ToolOptions) {
    if (!Array.isArray(expected)) throw wrongArgument('calls', 'a list of { name, args } ([] for no call)', expected)
    const accepted = [expected, ...alternatives].map((calls) => Array.from(calls, compileCall))
    for (const calls of accepted) checkPairable('call', calls)
    const clash = rules.forbidden?.find((name) => accepted.flat().some((call) => call.names.includes(name)))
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

/** Nothing for a reply with nothing in it, which did not choose to call no tool. */
function callsIn({ reply, data, span }: Subject): ToolCall[] | undefined {
  const items = [data].flat()
  if (areToolCalls(items)) return items as ToolCall[]
  if (data !== undefined && !span) throw wrongArgument('the list given to expect()', 'a list of { name, args }', data)
  // A step's list of something else is the agent's fault, and must not pass for no call.
  if (Array.isArray(data)) return data.map((item) => (areToolCalls([item]) ? item : { name: show(item) }))
  const isEmpty = isBlank(reply.text) && !reply.verdict && !reply.clarifications?.length
  return reply.toolCalls ?? (isEmpty ? undefined : [])
}
