import * as v from 'valibot'
import type { Reply } from '../../core/agent.js'
import { isRecord } from '../../core/options.js'
import type { Span } from '../../core/span.js'
import { asText, clip } from '../../core/text.js'
import { contextText, firstField, parseArguments, TEXT_FIELDS, UnusableReply } from '../shapes.js'
import { ReplySchema, type SentSpan, SpansSchema } from './schemas.js'

const OR_MAP = 'or map the reply with the `response` option.'

/** Checks what the server sent, or what `response` made of it. `sentAt` places the spans on our clock. */
export function readReply(body: unknown, sentAt: number): { reply: Partial<Reply>; spans: Span[] } {
  if (typeof body === 'string') return { reply: { text: body }, spans: [] }
  if (!isRecord(body)) throw unrecognised(body)
  const parsed = v.safeParse(ReplySchema, { ...body, text: firstField(body, TEXT_FIELDS) }, { abortEarly: true })
  if (!parsed.success) {
    const [issue] = parsed.issues
    const path = v.getDotPath(issue)
    const field = path === 'text' ? TEXT_FIELDS.find((name) => body[name] === issue.input) : path
    const fault = issue.input === undefined ? 'is missing' : `is wrong (${clip(issue.message, 200)})`
    throw new UnusableReply(`The reply's \`${field}\` ${fault}. Mend it on the server, ${OR_MAP}`)
  }
  const { spans = [], contexts, toolCalls, ...said } = parsed.output
  if ((said.text ?? said.verdict ?? said.clarifications ?? toolCalls) === undefined) throw unrecognised(body)
  const calls = toolCalls?.map(({ name, args, arguments: given = args }) => ({
    name,
    args: typeof given === 'string' ? (parseArguments(given) ?? { unparsed: given }) : given,
  }))
  const reply = {
    ...said,
    ...(contexts && { contexts: contexts.map(contextText) }),
    ...(calls && { toolCalls: calls }),
  }
  return { reply, spans: placeSpans(spans, sentAt) }
}

/** The spans in an error's body, which show where the agent crashed. */
export function readFailureSpans(body: unknown, sentAt: number): Span[] {
  const parsed = v.safeParse(SpansSchema, isRecord(body) ? body.spans : undefined)
  return parsed.success ? placeSpans(parsed.output, sentAt) : []
}

export function unrecognised(body: unknown, contentType = ''): UnusableReply {
  const sent = `${clip(asText(body) || '(empty)', 200)}${contentType && ` (${contentType})`}`
  return new UnusableReply(`No answer found in the reply ${sent}. Send {"text": "…"} or text/plain, ${OR_MAP}`)
}

/** The server's clock is not ours, so only the gaps between its times are kept. With no times, steps run in turn. */
function placeSpans(sent: SentSpan[], start: number, outerShift?: number): Span[] {
  const earliest = sent.reduce((min, { startedAt = min }) => Math.min(min, startedAt), Number.POSITIVE_INFINITY)
  const shift = outerShift ?? start - earliest
  let cursor = start
  return sent.map(({ children, error, ...span }): Span => {
    const isTimed = span.startedAt !== undefined
    const startedAt = span.startedAt === undefined ? cursor : span.startedAt + shift
    cursor = startedAt + span.durationMs
    return {
      ...span,
      kind: span.kind ?? (span.usage ? 'model' : 'custom'),
      startedAt,
      ...(error && { error }),
      ...(children?.length && { children: placeSpans(children, startedAt, isTimed ? shift : undefined) }),
    }
  })
}
