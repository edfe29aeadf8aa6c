import { contextText, firstField, TEXT_FIELDS } from '../../agents/shapes.js'
import type { Reply } from '../../core/agent.js'
import type { EvalCase, Turn } from '../../core/case.js'
import { isRecord } from '../../core/options.js'
import { asText } from '../../core/text.js'
import { toCase } from '../../datasets/to-case.js'
import { isBlank, isTooDeep, valueAt } from '../../datasets/values.js'
import { textOf } from '../../trace/messages.js'
import type { FoundTrace } from './find.js'

type Exchange = Pick<EvalCase, 'input' | 'history' | 'reply'>

/** What was asked and answered. Undefined when the trace has no input. With no output, it has no `reply`. */
export function readTrace({ root, steps }: FoundTrace, mask: (value: unknown) => unknown): Exchange | undefined {
  // Masked while still structured, because the name of a field tells what its value is.
  const read = (io: unknown): unknown => mask(parsed(io) ?? null)
  const request = requestOf(withoutCall(read(root.input)))
  if (isBlank(request.input)) return undefined
  const text = answerOf(read(root.output))
  const retrievals = steps.filter(({ type }) => type === 'RETRIEVER')
  const toolCalls = steps
    .filter(({ type }) => type === 'TOOL')
    .map(({ name, input }) => {
      const args = withoutCall(read(input))
      return { name: name ?? '', args: isRecord(args) ? args : isBlank(args) ? {} : { input: args } }
    })
  const reply: Partial<Reply> = {
    text,
    ...(retrievals.length > 0 && { contexts: retrievals.flatMap(({ output }) => documentsOf(read(output))) }),
    ...(toolCalls.length > 0 && { toolCalls }),
  }
  return { ...request, ...(text !== undefined && { reply }) }
}

/** The API gives every input and output as a string. The message "42" stays text. */
function parsed(value: unknown): unknown {
  try {
    const json = typeof value === 'string' && /^\s*([[{"]|null$)/.test(value) ? JSON.parse(value) : value
    return isTooDeep(json) ? value : json
  } catch {
    return value
  }
}

/** Python's `@observe` records a call as `{ args, kwargs }`. */
function withoutCall(value: unknown): unknown {
  if (!isRecord(value) || !Array.isArray(value.args) || !isRecord(value.kwargs)) return value
  const hasKeywords = Object.keys(value.kwargs).length > 0
  if (value.args.length === 0) return hasKeywords ? value.kwargs : undefined
  return value.args.length === 1 && !hasKeywords ? value.args[0] : value
}

/** A chat's last message is the input. Its system prompt is the agent's own business, not the case's. */
function requestOf(value: unknown): Pick<Exchange, 'input' | 'history'> {
  const turns = turnsOf(value)
  const last = turns.at(-1)
  if (last?.role !== 'user') return { input: value }
  const history = turns.slice(0, -1).filter(({ role, content }) => role !== 'system' && content !== '')
  return { input: last.content, ...(history.length > 0 && { history }) }
}

function answerOf(output: unknown): string | undefined {
  if (output === undefined || output === null) return undefined
  const { choices } = isRecord(output) ? output : {}
  const message = Array.isArray(choices) ? valueAt(choices[0], ['message']) : output
  const last = turnsOf(isRecord(message) && 'content' in message ? [message] : message).at(-1)
  if (last) return last.role === 'assistant' ? last.content : ''
  const field = isRecord(output) ? firstField(output, [...TEXT_FIELDS, 'content']) : undefined
  return asText(typeof field === 'string' ? field : output)
}

/** Tool results, and whatever else is no turn, are left out. */
function turnsOf(value: unknown): Turn[] {
  const messages = isRecord(value) ? value.messages : value
  return (Array.isArray(messages) ? messages : []).filter(isRecord).flatMap((message) => {
    const turn = { role: message.role ?? message.type, content: textOf(message) }
    try {
      return toCase({ input: '', history: [turn] }).history ?? []
    } catch {
      return []
    }
  })
}

function documentsOf(output: unknown): string[] {
  const listed = isRecord(output) ? firstField(output, ['documents', 'contexts', 'results']) : undefined
  return [listed ?? output ?? []].flat().map(contextText)
}
