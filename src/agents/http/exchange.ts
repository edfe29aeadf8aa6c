import { messageOf } from '../../core/errors.js'
import { formatCount } from '../../core/text.js'
import { redact } from '../../requests/secrets.js'
import { publicUrl } from './target.js'

const MAX_REDIRECTS = 5
const MAX_DEPTH = 100

/** The server answered, but not in a way that can be read as a reply. */
export class UnusableReply extends Error {
  override name = 'UnusableReply'
}

/** Follows a redirect only where it repeats the request on the same origin, so credentials go nowhere else. */
export async function post(url: URL, init: { headers: Headers; body: string; signal: AbortSignal }): Promise<Response> {
  let target = new URL(publicUrl(url) + url.search)
  for (let redirects = 0; ; redirects++) {
    const response = await fetch(target, { ...init, method: 'POST', redirect: 'manual' })
    const location = response.headers.get('location')
    if (response.status < 300 || response.status > 399 || location === null) return response
    await response.body?.cancel()
    target = new URL(location, target)
    if (response.status < 307 || target.origin !== url.origin || redirects === MAX_REDIRECTS) {
      const redirect = `HTTP ${response.status} redirects to ${redact(publicUrl(target))}, which is not followed.`
      throw new UnusableReply(`${redirect} If that is the agent, make it the \`url\`.`)
    }
  }
}

export async function readText(response: Response, maxBytes: number): Promise<string> {
  const chunks: Uint8Array[] = []
  let bytes = 0
  for await (const chunk of response.body ?? []) {
    bytes += chunk.length
    if (bytes > maxBytes) {
      throw new UnusableReply(`The reply is over ${formatCount(maxBytes)} bytes. Raise \`maxReplyBytes\`.`)
    }
    chunks.push(chunk)
  }
  return new TextDecoder().decode(Buffer.concat(chunks))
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
