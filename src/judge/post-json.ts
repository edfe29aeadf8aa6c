import type { Untyped } from '../core/case.js'
import { asText } from '../core/text.js'
import { HttpError } from '../requests/failure.js'
import { setting } from './env.js'

/** One request to an OpenAI-compatible server. */
export async function postJson(
  url: string,
  key: string | undefined,
  body: object,
  signal: AbortSignal,
): Promise<Untyped> {
  const response = await fetch(url, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      ...(key && { authorization: `Bearer ${key}`, ...accountHeaders() }),
    },
    body: JSON.stringify(body),
    signal,
  })
  const text = await response.text()
  const json = parsed(text)
  // OpenRouter reports a provider's failure inside a 200.
  const status = response.ok && Number.isInteger(json?.error?.code) ? json.error.code : response.status
  if (!response.ok || json?.error) throw new HttpError(status, complaintIn(json?.error) ?? text, response.headers)
  if (json === undefined) throw new Error('the response is not JSON')
  return json
}

/** The parser's own message quotes a few characters, which could be part of a credential. */
function parsed(text: string): Untyped {
  try {
    return JSON.parse(text) ?? undefined
  } catch {
    return undefined
  }
}

function complaintIn(error: Untyped): string | undefined {
  if (!error?.message) return undefined
  return typeof error.code === 'string' ? `${asText(error.message)} (${error.code})` : asText(error.message)
}

/** The variables by which OpenAI's own clients choose the account that pays. */
function accountHeaders(): Record<string, string> {
  const organization = setting('OPENAI_ORGANIZATION') ?? setting('OPENAI_ORG_ID')
  const project = setting('OPENAI_PROJECT_ID')
  return { ...(organization && { 'openai-organization': organization }), ...(project && { 'openai-project': project }) }
}

export function tokenCount(value: unknown): number | undefined {
  return typeof value === 'number' && value >= 0 ? value : undefined
}
