import { isUtf8 } from 'node:buffer'
import type { Agent, AgentContext, Reply } from '../../core/agent.js'
import { messageOf } from '../../core/errors.js'
import type { Span } from '../../core/span.js'
import { asText, clip } from '../../core/text.js'
import { HttpError, readFailure } from '../../requests/failure.js'
import { redact } from '../../requests/secrets.js'
import { currentParent } from '../../trace/nesting.js'
import { openChannel } from '../channel.js'
import { UnusableReply } from '../shapes.js'
import type { HttpAgentOptions } from './agent.js'
import { parseBody, post, readBytes } from './exchange.js'
import { readFailureSpans, readReply, unrecognised } from './reply.js'
import { buildHeaders, parseUrl, publicUrl } from './target.js'

const DEFAULT_MAX_REPLY_BYTES = 10_000_000
const KEY_HINT = 'Check the credentials in `headers` or `url`.'
const PATH_HINT = 'Check the path in `url`, and that it takes a POST.'
const BODY_HINT = 'The body is { input, history, caseId, repeat }, unless the `request` option builds another.'
/** The statuses that may mean a wrong setting. */
const HINTS: Record<number, string> = {
  400: BODY_HINT,
  401: KEY_HINT,
  402: KEY_HINT,
  403: KEY_HINT,
  404: PATH_HINT,
  405: PATH_HINT,
  407: KEY_HINT,
  415: BODY_HINT,
  422: BODY_HINT,
}
const EVENT_STREAM = /^(data|event): ?\S.*\r?\n(.+\r?\n)*\r?\n/

export function connect<Input>(options: HttpAgentOptions<Input>): Agent<Input> {
  const { headers = {}, request = defaultRequest, response, maxReplyBytes = DEFAULT_MAX_REPLY_BYTES } = options
  const url = parseUrl(options.url)
  const channel = openChannel({
    endpoint: publicUrl(url),
    concurrency: options.concurrency,
    setupHint: 'Check that the agent is running, and `url`.',
    causeOf: (error) => (hintFor(error) ? 'turned_away' : 'transport'),
    hintFor,
  })

  async function attempt(body: string, signal: AbortSignal): Promise<Partial<Reply>> {
    const values = typeof headers === 'function' ? await headers() : headers
    const sentAt = Date.now()
    const answer = await post(url, { headers: buildHeaders(url, values), body, signal })
    const bytes = await readBytes(answer, maxReplyBytes)
    const text = new TextDecoder().decode(bytes)
    const { statusCode: status = 0 } = answer
    if (status >= 300) {
      const details = parseBody(text, '')
      const error = new HttpError(status, asText(details), answer.headers as Record<string, string>)
      if (readFailure(error).kind !== 'throttled') record(readFailureSpans(details, sentAt))
      throw error
    }
    if (!isUtf8(bytes)) throw new UnusableReply('The reply is not UTF-8 text. Have the server send UTF-8.')
    const { reply, spans } = readReply(await mapBody(text, answer.headers['content-type'] ?? ''), sentAt)
    record(spans)
    return reply
  }

  async function mapBody(text: string, contentType: string): Promise<unknown> {
    const body = parseBody(text, contentType)
    if (!response) {
      // A login page or an event stream is text too, and must not be graded as the answer.
      if (typeof body !== 'string' || /\/json/i.test(contentType)) return body
      if (EVENT_STREAM.test(body) || /event-stream|ndjson/i.test(contentType)) {
        throw new UnusableReply(
          'The reply is a stream of events. The `response` option gets its text: join them there.',
        )
      }
      if (!/^text\/(plain|markdown)/i.test(contentType)) throw unrecognised(body, contentType)
      return body
    }
    let mapped: unknown
    try {
      mapped = await response(body)
    } catch (error) {
      throw new UnusableReply(redact(`The \`response\` option threw: ${messageOf(error)}`))
    }
    if (mapped !== undefined && mapped !== null) return mapped
    throw new UnusableReply(`The \`response\` option returned nothing for ${clip(asText(body), 200)}`)
  }

  return async (input, context) => {
    const body = JSON.stringify(await request(input, context))
    try {
      return await channel(context, (signal) => attempt(body, signal))
    } catch (error) {
      const { kind, message } = readFailure(error)
      throw kind === 'dropped' ? new Error(`The connection broke: ${message}`) : error
    }
  }
}

function defaultRequest(input: unknown, { history, caseId, repeat }: AgentContext): unknown {
  return { input, history, caseId, repeat }
}

function record(spans: Span[]): void {
  const parent = currentParent()
  for (const span of spans) parent?.spans.push(span)
}

function hintFor(error: unknown): string | undefined {
  return error instanceof HttpError ? HINTS[error.status] : undefined
}
