import { unescape as unescaped } from 'node:querystring'
import { SetupError } from '../../core/errors.js'
import { registerSecret } from '../../requests/secrets.js'

export type HeaderValues = Record<string, string | undefined>

const CREDENTIAL_NAME = /auth|key|token|secret|pass|cookie|session|sig|credential|jwt|^code$/i
/** A long run of letters and digits is a credential under any name. An ordinary word must not be masked in replies. */
const LOOKS_RANDOM = /^(?=.*\d)(?=.*[a-z])(?=.*[a-z\d]{12})[\w.+/=~:-]{16,}$/i
/** Random but no secret, and new each time, which would swell the list of values to mask. */
const PER_REQUEST_ID = /request-?id|trace|correlation|idempotency|nonce/i

export function parseUrl(text: string | URL | undefined): URL {
  const url = URL.canParse(String(text)) ? new URL(String(text)) : undefined
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    const problem = text ? 'must start with http:// or https://' : 'is not set'
    throw new SetupError(`httpAgent: \`url\` ${problem}.`)
  }
  return url
}

/** With no user, password or query. */
export function publicUrl(url: URL): string {
  return `${url.origin}${url.pathname}`
}

export function registerUrlSecrets(url: URL): void {
  registerSecret(unescaped(url.password || url.username))
  for (const segment of url.pathname.split('/')) registerIfSecret('', segment)
  for (const [name, value] of url.searchParams) registerIfSecret(name, value)
}

export function registerHeaderSecrets(headers: HeaderValues): void {
  for (const [name, value = ''] of Object.entries(headers)) {
    registerIfSecret(name, value)
    if (name.toLowerCase() !== 'cookie') continue
    for (const cookie of value.split(';')) registerSecret(cookie.slice(cookie.indexOf('=') + 1))
  }
}

/** A user and password in the URL become Basic authentication. */
export function buildHeaders(url: URL, values: HeaderValues): Headers {
  const login = `${unescaped(url.username)}:${unescaped(url.password)}`
  const basic = login === ':' ? {} : { authorization: `Basic ${Buffer.from(login).toString('base64')}` }
  const given: HeaderValues = { ...basic, ...values }
  registerHeaderSecrets(given)
  // A kept-alive connection that the server has just closed looks like a crash, and a crash is not retried.
  const headers = new Headers({
    'content-type': 'application/json',
    accept: 'application/json',
    connection: 'close',
    'user-agent': 'evalbound',
  })
  for (const [name, value] of Object.entries(given)) {
    if (value === undefined || /(^| )undefined$/.test(value)) {
      throw new SetupError(`httpAgent: the header ${name} has no value. Is its environment variable set?`)
    }
    try {
      headers.set(name, value)
    } catch {
      throw new SetupError(`httpAgent: the header ${name} has a line break or a character that HTTP cannot carry.`)
    }
  }
  return headers
}

function registerIfSecret(name: string, value: string): void {
  if (PER_REQUEST_ID.test(name)) return
  if (CREDENTIAL_NAME.test(name) || LOOKS_RANDOM.test(value)) registerSecret(value)
}
