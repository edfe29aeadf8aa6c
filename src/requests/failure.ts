import { messageOf } from '../core/errors.js'
import { clip } from '../core/text.js'
import { now } from './clock.js'
import { redact } from './secrets.js'

type HeaderSource = Headers | Record<string, string>

/** A response that is not a success. Throw it from an attempt so that the policy can read it. */
export class HttpError extends Error {
  override name = 'HttpError'
  readonly status: number
  readonly headers: Headers

  constructor(status: number, body = '', headers: HeaderSource = {}) {
    const detail = clip(redact(body).trim(), 500)
    super(detail ? `HTTP ${status}: ${detail}` : `HTTP ${status}`)
    this.status = status
    this.headers = new Headers(headers)
  }
}

export type FailureKind =
  /** Bad credentials or no credit: no later request can succeed. */
  | 'refused'
  /** The model's client has no key to send. */
  | 'keyless'
  | 'throttled'
  /** Any other HTTP status. */
  | 'status'
  /** The request never reached the server. */
  | 'unreachable'
  /** The server's backlog is full, so the request never reached it. */
  | 'backlogged'
  /** The connection broke after the request was sent. */
  | 'dropped'
  | 'timeout'
  | 'other'

export interface Failure {
  kind: FailureKind
  /** Safe to show. */
  message: string
  status?: number
  retryAfterMs?: number
}

const CODES: [RegExp, FailureKind][] = [
  [
    /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|ERR_SSL_\w+|\w*CERT\w*|UNABLE_TO_VERIFY\w+)$/,
    'unreachable',
  ],
  [/^(UND_ERR_)?CONNECT_TIMEOUT$/, 'backlogged'],
  [/^(ECONNRESET|EPIPE|ECONNABORTED|UND_ERR_SOCKET|UND_ERR_CLOSED|UND_ERR_RES_CONTENT_LENGTH_MISMATCH)$/, 'dropped'],
  [/^(ETIMEDOUT|UND_ERR_HEADERS_TIMEOUT|UND_ERR_BODY_TIMEOUT|TimeoutError)$/, 'timeout'],
]
// Narrower than "quota" or "billing", which per-minute limits mention too.
const NO_CREDIT = /insufficient[_ ](quota|balance|credits?)|credit balance is too low|out of credits/i
/** As the OpenAI and Anthropic SDKs word it. */
const NO_KEY = /^(Missing credentials\. Please pass|Could not resolve authentication method)/
const LANGCHAIN_FOOTER = /\n\nTroubleshooting URL: \S+\n/
const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 }

/** Reads an error of fetch, of `HttpError` or of a provider's SDK, which all keep the facts under the same names. */
export function readFailure(error: unknown): Failure {
  const chain = causesOf(error)
  const message = redact(messageOf(error)).replace(LANGCHAIN_FOOTER, '')
  for (const link of chain) {
    const response = link.response as Record<string, unknown> | undefined
    const status = link.status ?? link.statusCode ?? response?.status
    if (typeof status !== 'number' || status < 300) continue
    const retryAfterMs = retryAfter((link.headers ?? response?.headers) as HeaderSource | undefined, message)
    const noCredit = NO_CREDIT.test(`${link.code} ${message}`) && (status === 429 || status === 400)
    if (status === 401 || status === 402 || noCredit) return { kind: 'refused', message, status }
    const throttled = status === 429 || status === 529 || (status === 503 && retryAfterMs !== undefined)
    return { kind: throttled ? 'throttled' : 'status', message, status, retryAfterMs }
  }
  if (chain.some((link) => NO_KEY.test(String(link.message)))) return { kind: 'keyless', message }
  for (const link of chain.toReversed()) {
    const code = typeof link.code === 'string' ? link.code : String(link.name)
    const kind = CODES.find(([pattern]) => pattern.test(code))?.[1]
    if (kind)
      return { kind, message: message.includes(code) || code === link.name ? message : `${message} (${code})`.trim() }
  }
  return { kind: 'other', message }
}

/** What went wrong as a sentence, and then what to check. */
export function withHint({ message }: Failure, hint: string): string {
  return `${clip(message.trim().replace(/\s+/g, ' '), 600).replace(/\.?$/, '.')} ${hint}`.trim()
}

function causesOf(error: unknown): Record<string, unknown>[] {
  const chain: Record<string, unknown>[] = []
  for (let link = error; typeof link === 'object' && link !== null && chain.length < 8; link = (link as Error).cause) {
    chain.push(link as Record<string, unknown>)
  }
  return chain
}

function retryAfter(headers: HeaderSource | undefined, message: string): number | undefined {
  const header = (name: string): string | null | undefined =>
    typeof headers?.get === 'function' ? headers.get(name) : (headers as Record<string, string> | undefined)?.[name]
  const [milliseconds, secondsOrDate] = [header('retry-after-ms'), header('retry-after')]
  const hints = [
    milliseconds ? Number(milliseconds) : Number.NaN,
    secondsOrDate ? Number(secondsOrDate) * 1000 : Number.NaN,
    Date.parse(secondsOrDate ?? '') - now(),
    durationIn(message),
  ]
  const hint = hints.find(Number.isFinite)
  return hint === undefined ? undefined : Math.max(0, hint)
}

/** "Please try again in 1m30.5s", as OpenAI, Groq and Gemini word it. */
function durationIn(message: string): number {
  const phrase = /(?:try again|retry) (?:in|after) ((?:[\d.]+ ?(?:ms|[hms]))+)/i.exec(message)?.[1]
  if (phrase === undefined) return Number.NaN
  return [...phrase.toLowerCase().matchAll(/([\d.]+) ?(ms|[hms])/g)].reduce(
    (total, [, amount, unit = 's']) => total + Number(amount) * (UNIT_MS[unit] ?? 0),
    0,
  )
}
