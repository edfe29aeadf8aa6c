import type { Agent, AgentContext, Reply } from '../../core/agent.js'
import { messageOf } from '../../core/errors.js'
import type { Span } from '../../core/span.js'
import { asText } from '../../core/text.js'
import { HttpError, readFailure } from '../../requests/failure.js'
import { redact } from '../../requests/secrets.js'
import { currentParent } from '../../trace/nesting.js'
import { type Cause, openChannel } from '../channel.js'
import type { HttpAgentOptions } from './agent.js'
import { parseBody, post, readText, UnusableReply } from './exchange.js'
import { readFailureSpans, readReply, unrecognised } from './reply.js'
import { buildHeaders, parseUrl, publicUrl } from './target.js'

const DEFAULT_MAX_REPLY_BYTES = 10_000_000
const TURNED_AWAY = new Set([401, 402, 403, 404, 405, 407, 415, 422])

export function connect<Input>(options: HttpAgentOptions<Input>): Agent<Input> {
  const { headers = {}, request = defaultRequest, response, maxReplyBytes = DEFAULT_MAX_REPLY_BYTES } = options
  const url = parseUrl(options.url)
  const channel = openChannel({
    endpoint: publicUrl(url),
    concurrency: options.concurrency,
    setupHint: "Check that the agent is running, and httpAgent's options.",
    causeOf,
  })

  async function attempt(body: string, signal: AbortSignal): Promise<Partial<Reply>> {
    const values = typeof headers === 'function' ? await headers() : headers
    const sentAt = Date.now()
    const answer = await post(url, { headers: buildHeaders(url, values), body, signal })
    const text = await readText(answer, maxReplyBytes)
    if (!answer.ok) {
      const details = parseBody(text, '')
      const error = new HttpError(answer.status, asText(details), answer.headers)
      if (readFailure(error).kind !== 'throttled') record(readFailureSpans(details, sentAt))
      throw error
    }
    const { reply, spans } = readReply(await mapBody(text, answer.headers.get('content-type') ?? ''), sentAt)
    record(spans)
    return reply
  }

  async function mapBody(text: string, contentType: string): Promise<unknown> {
    const body = parseBody(text, contentType)
    if (!response) {
      // A login page or an event stream is text too, and must not be graded as the answer.
      if (typeof body === 'string' && !/^text\/(plain|markdown)|\/json/i.test(contentType)) throw unrecognised(body)
      return body
    }
    try {
      return await response(body)
    } catch (error) {
      throw new UnusableReply(redact(`The \`response\` option threw: ${messageOf(error)}`))
    }
  }

  return async (input, context) => {
    const body = JSON.stringify(await request(input, context))
    try {
      return await channel(context, (signal) => attempt(body, signal))
    } catch (error) {
      // All that fetch says by itself is "fetch failed".
      throw readFailure(error).kind === 'dropped'
        ? new Error(`The connection broke: ${readFailure(error).message}`)
        : error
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

function causeOf(error: unknown): Cause {
  const isTurnedAway = error instanceof UnusableReply || (error instanceof HttpError && TURNED_AWAY.has(error.status))
  return isTurnedAway ? 'turned_away' : 'transport'
}
