import type { Untyped } from '../../core/case.js'
import { clip } from '../../core/text.js'
import { redact } from '../../requests/secrets.js'

/** A web page, or LM Studio's word for a wrong path. */
const WRONG_URL = /^\s*<(!doctype|html)|Unexpected endpoint/i

/**
 * The OpenAI SDK knows one shape of error. Of any other it keeps only the status, and one that comes with a 200, as
 * OpenRouter's do, breaks inside LangChain. This puts them all in that shape, so that the policy can read them.
 */
export async function fetchAsOpenAi(url: string | URL | Request, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init)
  const text = await response.text()
  const body = parsed(text)
  const headers = new Headers(response.headers)
  headers.set('content-type', 'application/json')
  const asError = (status: number, message: string): Response =>
    new Response(JSON.stringify({ error: { message: clip(redact(message), 2000) } }), { status, headers })

  if (!response.ok && typeof body?.error?.message !== 'string') return asError(response.status, text || '(no body)')
  const isFailure = body === undefined ? WRONG_URL.test(text) : !body?.choices?.length && !body?.output
  if (!response.ok || !isFailure) return new Response(text, { status: response.status, headers })
  const code = Number(body?.error?.code)
  return asError(code >= 400 && code < 600 ? code : WRONG_URL.test(text) ? 404 : 502, `(sent as HTTP 200) ${text}`)
}

function parsed(text: string): Untyped {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}
