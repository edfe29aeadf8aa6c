import type { Agent, AgentContext, Reply } from '../../core/agent.js'
import type { Untyped } from '../../core/case.js'
import { COUNT, checkOptions, isString } from '../../core/options.js'
import { ADAPTER_OPTIONS, lazyAgent } from '../lazy-agent.js'
import { type HeaderValues, registerHeaderSecrets, registerUrlSecrets } from './target.js'

export interface HttpAgentOptions<Input = Untyped> {
  /** Gets one POST with a JSON body for each case. */
  url: string | URL | undefined
  /** A function is called for each request, which suits tokens that expire. */
  headers?: HeaderValues | (() => HeaderValues | Promise<HeaderValues>)
  /** Shown in reports. */
  name?: string
  /** Builds the body. By default `{ input, history, caseId, repeat }`. */
  request?(input: Input, context: AgentContext): unknown
  /** Reads the body: parsed when it is JSON, else text. The result may carry `spans`. */
  response?(body: Untyped): string | (Partial<Reply> & { spans?: unknown[] })
  /** The most calls in flight. By default 32 at first, then from 1 to 256 as the server allows. */
  concurrency?: number
  /** 10 MB by default. */
  maxReplyBytes?: number
}

const OPTIONS = {
  ...ADAPTER_OPTIONS,
  url: ['a URL', (value: unknown) => isString(value) || value instanceof URL],
  headers: [
    'a plain object or a function',
    (value: unknown) => typeof value === 'function' || String(value) === '[object Object]',
  ],
  maxReplyBytes: COUNT,
} as const

/**
 * An agent behind an HTTP endpoint, in any language. Credentials in `url` and `headers` are masked in every output.
 * Their values are checked at the first call, so a suite that does not use this agent needs none.
 */
export function httpAgent<Input = Untyped>(options: HttpAgentOptions<Input>): Agent<Input> {
  checkOptions('httpAgent', options, OPTIONS)
  const { url, headers, name = 'http' } = options
  if (URL.canParse(String(url))) registerUrlSecrets(new URL(String(url)))
  if (typeof headers === 'object') registerHeaderSecrets(headers)
  return lazyAgent(name, async () => (await import('./call.js')).connect(options))
}
