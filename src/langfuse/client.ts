import { subscribe } from 'node:diagnostics_channel'
import { LangfuseClient } from '@langfuse/client'
import { messageOf, SetupError } from '../core/errors.js'
import { asText } from '../core/text.js'
import { readFailure } from '../requests/failure.js'
import { HttpError, type PolicyOptions, requestPolicy } from '../requests/policy.js'
import { type Connection, hideKeys } from './connection.js'

export type Api = LangfuseClient['api']

type CallOptions = typeof SDK_OPTIONS & { abortSignal: AbortSignal }

/** The environment in which Langfuse's own SDKs put experiments, apart from production. */
export const EXPERIMENT_ENVIRONMENT = 'sdk-experiment'

const CONCURRENCY = 8
const TIMEOUT_MS = 120_000
/** Past the policy's deadline, so that the policy is the one to decide. */
const SDK_OPTIONS = { maxRetries: 0, timeoutInSeconds: 180 }
const SETUP_HINT = 'Check LANGFUSE_BASE_URL, LANGFUSE_PUBLIC_KEY and LANGFUSE_SECRET_KEY.'

// The SDK reduces every network fault to "fetch failed". Node still tells what it was, by origin.
const lastFaults = new Map<string, Error>()
subscribe('undici:request:error', (message) => {
  const { request, error } = message as { request: { origin: unknown }; error: Error }
  lastFaults.set(String(request.origin), error)
})

/** The SDK's generated client under the one retry policy. Its helpers are avoided: they log failures and go on. */
export class Langfuse {
  readonly baseUrl: string
  readonly #api: Api
  readonly #policy: PolicyOptions

  constructor(connection: Connection, policy: PolicyOptions = {}) {
    hideKeys(connection)
    this.baseUrl = connection.baseUrl
    this.#api = new LangfuseClient({ ...connection, additionalHeaders: { 'x-langfuse-ingestion-version': '4' } }).api
    this.#policy = { concurrency: CONCURRENCY, timeoutMs: TIMEOUT_MS, setupHint: SETUP_HINT, ...policy }
  }

  /** Rejects with a `SetupError`, whose `cause` is the last attempt's failure unless the policy gave the server up. */
  async call<Result>(
    request: (api: Api, options: CallOptions) => PromiseLike<Result>,
    policy: PolicyOptions = {},
  ): Promise<Result> {
    const name = `Langfuse at ${this.baseUrl}`
    try {
      return await requestPolicy(name, { ...this.#policy, ...policy }).run((signal) => this.#attempt(request, signal))
    } catch (error) {
      if (error instanceof SetupError) throw error
      throw new SetupError(`${name} failed: ${readFailure(error).message}`, { cause: error })
    }
  }

  /** Undefined for a 404. */
  find<Result>(request: (api: Api, options: CallOptions) => PromiseLike<Result>): Promise<Result | undefined> {
    return this.call(request).catch((error) => (statusOf(error) === 404 ? undefined : Promise.reject(error)))
  }

  async projectUrl(): Promise<string> {
    const { data } = (await this.find((api, options) => api.projects.get(options))) ?? {}
    if (!data) throw new SetupError(`${this.baseUrl} has no Langfuse API. LANGFUSE_BASE_URL is the server's root URL.`)
    if (!data[0]) throw new SetupError(`The keys belong to no project at ${this.baseUrl}. ${SETUP_HINT}`)
    return `${this.baseUrl}/project/${encodeURIComponent(data[0].id)}`
  }

  async #attempt<Result>(
    request: (api: Api, options: CallOptions) => PromiseLike<Result>,
    abortSignal: AbortSignal,
  ): Promise<Result> {
    const { origin } = new URL(this.baseUrl)
    const earlierFault = lastFaults.get(origin)
    let result: Result
    try {
      result = await request(this.#api, { ...SDK_OPTIONS, abortSignal })
    } catch (error) {
      const { statusCode, body, rawResponse } = error as SdkError
      if (statusCode) throw new HttpError(statusCode, asText(body?.message ?? body), rawResponse?.headers)
      const fault = lastFaults.get(origin)
      throw new Error(messageOf(error), { cause: fault === earlierFault ? undefined : fault })
    }
    // The SDK returns a page of HTML, such as a proxy's sign-in form, as a success.
    const { data = result } = (result ?? {}) as { data?: unknown }
    if ((data as { error?: { reason?: string } } | undefined)?.error?.reason === 'non-json') {
      throw new SetupError(`${this.baseUrl} answered with a page, not with the Langfuse API. ${SETUP_HINT}`)
    }
    return result
  }
}

interface SdkError {
  statusCode?: number
  body?: { message?: unknown }
  rawResponse?: { headers: Headers }
}

/** The HTTP status behind a failed `call`. */
export function statusOf(error: unknown): number | undefined {
  const { cause } = error as Error
  return cause instanceof HttpError ? cause.status : undefined
}
