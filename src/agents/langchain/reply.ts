import { isDeepStrictEqual } from 'node:util'
import type { Reply, ToolCall } from '../../core/agent.js'
import { isRecord } from '../../core/options.js'
import { asText, someOf } from '../../core/text.js'
import { isMessage, textOf } from '../../trace/messages.js'
import { snapshot } from '../../trace/snapshot.js'
import { contextText, firstField, TEXT_FIELDS, UnusableReply } from '../shapes.js'
import type { SeenCall } from './witness.js'

/** What a runnable's result says by itself. Structured output becomes JSON text. */
export function defaultResponse(result: unknown, request: unknown): Partial<Reply> {
  if (isMessage(result)) return { text: textOf(result) }
  if (Array.isArray(result) && isMessage(result.at(-1))) return defaultResponse({ messages: result }, undefined)
  if (!isRecord(result)) return { text: asJsonText(result) }
  const contexts = firstField(result, ['contexts', 'context', 'sourceDocuments'])
  const { clarifications, verdict, toolCalls } = result as Partial<Reply>
  const text = answerOf(result, request) ?? (clarifications || verdict ? '' : undefined)
  // As JSON, a state's question and documents would be graded as the answer, and would always be faithful.
  if (text === undefined && (Array.isArray(contexts) || keepsInput(result, request))) {
    throw new UnusableReply(
      `The runnable's result has ${someOf(Object.keys(result), 10)}, and none of ${TEXT_FIELDS.join(', ')} is its ` +
        'answer as text. Pick it with the `response` option: langchainAgent(runnable, { response: (state) => … }).',
    )
  }
  return {
    text: text ?? asJsonText(result),
    ...(Array.isArray(contexts) && { contexts: contexts.map(contextText) }),
    ...(Array.isArray(toolCalls) && { toolCalls }),
    ...(clarifications && { clarifications }),
    ...(verdict && { verdict }),
  }
}

function answerOf(result: Record<string, unknown>, request: unknown): string | undefined {
  if (result.structuredResponse !== undefined) return asJsonText(result.structuredResponse)
  const last: unknown = Array.isArray(result.messages) ? result.messages.at(-1) : undefined
  const said = isMessage(last) ? last.getType() !== 'human' : isRecord(last) && last.role === 'assistant'
  if (said) return textOf(last as object)
  // A graph hands back its input with the rest of its state.
  const written = TEXT_FIELDS.filter((field) => !isRecord(request) || request[field] !== result[field])
  const answer = firstField(result, written)
  if (isMessage(answer)) return textOf(answer)
  if (typeof answer === 'string') return answer
  // A conversation that ends on the customer's turn has no answer, and the question must not stand in for one.
  return last === undefined ? undefined : ''
}

function keepsInput(result: Record<string, unknown>, request: unknown): boolean {
  const keys = isRecord(request) ? Object.keys(request) : []
  return keys.length > 0 && keys.every((key) => key in result)
}

function asJsonText(value: unknown): string {
  return asText(snapshot(value ?? ''))
}

/** Leaves out the pseudo-tool through which `createAgent` collects its `responseFormat`. */
export function actionsOf(calls: readonly SeenCall[], result: unknown): ToolCall[] {
  const structured = isRecord(result) ? result.structuredResponse : undefined
  const isFormat = ({ name, args, ran }: SeenCall): boolean =>
    structured !== undefined && !ran && (/^extract-\d+$/.test(name) || isDeepStrictEqual(args, structured))
  return calls.filter((call) => !isFormat(call)).map(({ name, args }) => ({ name, args }))
}
