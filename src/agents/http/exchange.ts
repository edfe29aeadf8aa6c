import http, { type IncomingMessage } from 'node:http'
import https from 'node:https'
import { messageOf } from '../../core/errors.js'
import { formatCount } from '../../core/text.js'
import { redact } from '../../requests/secrets.js'
import { UnusableReply } from '../shapes.js'
import { publicUrl } from './target.js'

interface Request {
  headers: Headers
  body: string
  signal: AbortSignal
}

const MAX_REDIRECTS = 5
const MAX_DEPTH = 100
const CONNECT_MS = 10_000

/** Follows a redirect only where it repeats the request on the same origin, so credentials go nowhere else. */
export async function post(url: URL, request: Request): Promise<IncomingMessage> {
  let target = new URL(publicUrl(url) + url.search)
  for (let redirects = 0; ; redirects++) {
    const response = await send(target, request)
    const { statusCode: status = 0, headers } = response
    if (status < 300 || status > 399 || headers.location === undefined) return response
    response.destroy()
    target = new URL(headers.location, target)
    if (status < 307 || target.origin !== url.origin || redirects === MAX_REDIRECTS) {
      const redirect = `HTTP ${status} redirects to ${redact(publicUrl(target))}, which is not followed.`
      throw new UnusableReply(`${redirect} If that is the agent, make it the \`url\`.`)
    }
  }
}

/** Not `fetch`, which takes a stream that breaks off for a whole one, and gives up after five minutes. */
function send(url: URL, { headers, body, signal }: Request): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    const options = { method: 'POST', headers: Object.fromEntries(headers), signal, timeout: CONNECT_MS }
    const request = (url.protocol === 'https:' ? https : http).request(url, options, resolve)
    request.on('error', reject).on('timeout', () => {
      if (request.socket?.connecting)
        request.destroy(Object.assign(new Error('no connection'), { code: 'CONNECT_TIMEOUT' }))
    })
    request.end(body)
  })
}

export async function readBytes(response: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = []
  let bytes = 0
  for await (const chunk of response) {
    bytes += chunk.length
    if (bytes > maxBytes) {
      throw new UnusableReply(`The reply is over ${formatCount(maxBytes)} bytes. Raise \`maxReplyBytes\`.`)
    }
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

/** JSON as a value and anything else as text, with credentials masked. Small servers often mislabel their JSON. */
export function parseBody(text: string, contentType: string): unknown {
  const declaresJson = /\bjson\b/i.test(contentType) && !/ndjson/i.test(contentType)
  let body: unknown
  try {
    body = JSON.parse(text)
  } catch (error) {
    // The parser's message quotes a few characters, which could be part of a credential.
    const place = /at position \d+/.exec(messageOf(error))?.[0] ?? ''
    if (declaresJson) throw new UnusableReply(`The reply is not valid JSON ${place}`.trim())
    return redact(text)
  }
  if (!declaresJson && (typeof body !== 'object' || body === null)) return redact(text)
  if (isDeeperThan(body, MAX_DEPTH)) throw new UnusableReply(`The reply is nested over ${MAX_DEPTH} levels deep.`)
  // Written out afresh, because a server may escape a credential in ways that `redact` does not know.
  return JSON.parse(redact(JSON.stringify(body)))
}

function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false
  return levels === 0 || Object.values(value).some((member) => isDeeperThan(member, levels - 1))
}
