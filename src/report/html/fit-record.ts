import type { Reply, ToolCall } from '../../core/agent.js'
import type { CaseRecord } from '../../core/record.js'
import type { Span } from '../../core/span.js'
import { asText, clip } from '../../core/text.js'
import type { PageRecord } from './page-data.js'

/** What the case is about gets this many times the room of one text in its trace, and never less than a sentence. */
const WORDS_FACTOR = 4
const MIN_WORDS = 120
/** With less room than this, a step keeps only its name and timing. */
const MIN_ROOM = 24
/** About the size of a span with no input or output. */
const BARE_SPAN_BYTES = 120
const MAX_STEP_TOTALS = 100

/** The record as a line of about `allowance` bytes at most. What identifies and scores it is kept at any size. */
export function fitRecord(record: CaseRecord, allowance: number): string {
  for (let room = allowance / 8; ; room /= 3) {
    const isLastTry = room < MIN_ROOM
    const spanCount = allowance / BARE_SPAN_BYTES / (isLastTry ? 2 : 1)
    const line = JSON.stringify(shortened(record, isLastTry ? 0 : Math.floor(room), spanCount))
    if (isLastTry || Buffer.byteLength(line) <= allowance) return line
  }
}

function shortened(record: CaseRecord, room: number, spanCount: number): PageRecord {
  const { judgeSteps, preview, reply, scores, steps, ...rest } = record
  const words = Math.max(room * WORDS_FACTOR, MIN_WORDS)
  const spansLeft = { count: spanCount }
  return {
    ...rest,
    error: shortTexts(record.error, words),
    scores: mapValues(scores, (outcome) => ({ ...outcome, reason: shortTexts(outcome.reason, words) as string })),
    input: shortValue(record.input, words),
    expected: shortValue(record.expected, words),
    history: shortTexts(record.history?.slice(-itemsIn(words)), words),
    reply: reply && shortReply(reply, words, Math.max(room, MIN_WORDS)),
    details: record.details && mapValues(record.details, (detail) => shortTexts(detail, words)),
    staleReference: shortTexts(record.staleReference, words),
    steps: steps?.slice(0, MAX_STEP_TOTALS).map((step) => ({ ...step, review: shortTexts(step.review, words) })),
    spans: shortSpans(record.spans, room, spansLeft),
    judgeSpans: shortSpans(record.judgeSpans, room, spansLeft),
    clipped: true,
  }
}

function shortReply({ contexts, toolCalls, ...said }: Reply, words: number, room: number): Reply {
  const calls = toolCalls?.slice(0, itemsIn(words))
  return {
    ...shortTexts(said, words),
    contexts: shortTexts(contexts, room),
    toolCalls: calls?.map(({ name, args }) => ({ name, args: shortValue(args, words) as ToolCall['args'] })),
  }
}

/** Outer steps are kept before inner ones. */
function shortSpans(spans: Span[] | undefined, room: number, left: { count: number }): Span[] | undefined {
  const kept = spans?.slice(0, Math.max(left.count, 0))
  left.count -= kept?.length ?? 0
  return kept?.map((span) => ({
    ...span,
    error: shortTexts(span.error, Math.max(room, MIN_WORDS)),
    input: room > 0 ? shortValue(span.input, room) : undefined,
    output: room > 0 ? shortValue(span.output, room) : undefined,
    children: shortSpans(span.children, room, left),
  }))
}

/** A value of any shape. It keeps its shape, such as a list of messages, unless the shape itself is the bulk. */
function shortValue(value: unknown, room: number): unknown {
  const short = shortTexts(value, room)
  const text = asText(short)
  return text.length > room * WORDS_FACTOR ? clip(text, room) : short
}

function shortTexts<Value>(value: Value, room: number): Value {
  if (typeof value === 'string') return clip(value, room) as Value
  if (Array.isArray(value)) return value.slice(0, itemsIn(room)).map((item) => shortTexts(item, room)) as Value
  if (typeof value !== 'object' || value === null) return value
  const entries = Object.entries(value).slice(0, itemsIn(room) * WORDS_FACTOR)
  return Object.fromEntries(entries.map(([key, item]) => [key, shortTexts(item, room)])) as Value
}

function itemsIn(room: number): number {
  return Math.ceil(Math.sqrt(room) / 2)
}

function mapValues<Value>(object: Record<string, Value>, map: (value: Value) => Value): Record<string, Value> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value)]))
}
