import type { Reply } from '../core/agent.js'
import { InputError } from '../core/errors.js'
import { isRecord } from '../core/options.js'
import type { Span } from '../core/span.js'
import { asText } from '../core/text.js'
import { show } from '../metrics/wording.js'
import { isSpan } from '../trace/span.js'

/** What was passed to `expect`, in the one form that matchers read. */
export interface Subject {
  reply: Reply
  /** A list that was passed in, or a step's output that is neither a string nor a reply. `reply.text` has its JSON. */
  data?: unknown
  span?: Span
}

const listOf =
  (isItem: (item: unknown) => boolean) =>
  (value: unknown): boolean =>
    Array.isArray(value) && value.every(isItem)

export const areToolCalls = listOf((call) => isRecord(call) && typeof call.name === 'string')

const REPLY_FIELDS: [field: keyof Reply, holds: (value: unknown) => boolean][] = [
  ['text', (value) => typeof value === 'string'],
  ['contexts', listOf((context) => typeof context === 'string')],
  ['toolCalls', areToolCalls],
  ['clarifications', listOf((asked) => isRecord(asked) && typeof asked.question === 'string')],
  ['verdict', (value) => typeof value === 'string' || typeof value === 'boolean'],
]

export function readSubject(received: unknown, takesList = false): Subject {
  if (isSpan(received)) {
    const reply = asReply(received.output ?? '')
    return reply ? { reply, span: received } : { ...asData(received.output), span: received }
  }
  if (takesList && Array.isArray(received)) return asData(received)
  const reply = asReply(received)
  if (reply) return { reply }
  const got = received instanceof Promise ? 'a promise: await it first' : show(received)
  throw new InputError(`expect() must be given a string, a reply${takesList ? ', a list' : ''} or a span, got ${got}`)
}

function asData(data: unknown): Subject {
  const isEmpty = typeof data === 'object' && !(data instanceof Date) && Object.keys(data ?? {}).length === 0
  return { reply: { text: isEmpty ? '' : asText(data) }, data }
}

function asReply(value: unknown): Reply | undefined {
  if (typeof value === 'string') return { text: value }
  if (!isRecord(value)) return undefined
  // A model's or a tool's step ends in a chat message.
  const fields: Record<string, unknown> = typeof value.role === 'string' ? { text: value.content, ...value } : value
  const present = REPLY_FIELDS.filter(([field]) => fields[field] !== undefined && fields[field] !== null)
  if (present.length === 0 || !present.every(([field, holds]) => holds(fields[field]))) return undefined
  return { text: '', ...Object.fromEntries(present.map(([field]) => [field, fields[field]])) }
}

/** The texts in a subject, without the keys and escapes that its JSON would add. */
export function textsOf({ reply, data }: Subject): string[] {
  return data === undefined ? [reply.text] : leaves(JSON.parse(reply.text || 'null'))
}

function leaves(json: unknown): string[] {
  if (json === null) return []
  return typeof json === 'object' ? Object.values(json).flatMap(leaves) : [String(json)]
}
