import { RunHalted, SetupError } from '../core/errors.js'
import { throwIfHalted } from '../scope/halt.js'
import { currentScope } from '../scope/scope.js'
import { CallTimer, offTheClock } from '../scope/timer.js'
import { type Failure, readFailure } from './failure.js'
import { Lane } from './lane.js'
import { redact } from './secrets.js'

export { HttpError } from './failure.js'

export interface PolicyOptions {
  /** The most requests in flight, 32 by default. The first policy made for an endpoint sets it. */
  concurrency?: number
  /** For one attempt, 120 s by default. `Infinity` leaves the deadline to the enclosing scope's timer. */
  timeoutMs?: number
  /** By default 408, 429 and every 5xx but 501. */
  retryStatuses?: readonly number[]
  /** Retry an attempt that timed out or lost its connection. Turn it off where that would hide a crash or a hang. */
  retryInterrupted?: boolean
  /** The first wait before a retry, 500 ms by default. It doubles each time. */
  backoffMs?: number
  /** Ends the message of a `SetupError`, such as "Check OPENAI_API_KEY." */
  setupHint?: string
}

export interface RequestPolicy {
  /**
   * Calls `attempt` when the endpoint has room, and again after a passing failure. Rejects with the last attempt's
   * own error, or with a `SetupError` when no later request can succeed. Waiting is off the caller's clock.
   */
  run<Result>(attempt: (signal: AbortSignal) => Promise<Result>, options?: { signal?: AbortSignal }): Promise<Result>
}

interface Endpoint {
  lane: Lane
  successes: number
  /** Requests that used up their retries since the last success. */
  givenUp: number
}

const DEFAULT_CONCURRENCY = 32
const DEFAULT_TIMEOUT_MS = 120_000
const DEFAULT_BACKOFF_MS = 500
const MAX_BACKOFFS = 40
const MAX_RETRY_AFTER_MS = 300_000
/** Ten throttled attempts outlast a per-minute limit. */
const ATTEMPTS = { throttled: 10, backlogged: 10, status: 5, dropped: 5, unreachable: 4, timeout: 2 }
const MAX_ATTEMPTS = 30
/** After this many requests in a row have given up, the server is taken to be down. */
const DOWN_AFTER = 8

const endpoints = new Map<string, Endpoint>()

/** The one retry, timeout and concurrency policy. Policies with the same `name`, usually a URL, share their limit. */
export function requestPolicy(name: string, options: PolicyOptions = {}): RequestPolicy {
  const { timeoutMs = DEFAULT_TIMEOUT_MS, backoffMs = DEFAULT_BACKOFF_MS, retryInterrupted = true } = options

  const setupError = (problem: string, { message }: Failure): SetupError =>
    new SetupError(redact(`${name} ${problem}: ${message.replace(/\.?\s*$/, '.')} ${options.setupHint ?? ''}`.trim()))

  function allowedAttempts({ kind, status = 0 }: Failure): number {
    if (kind === 'other' || kind === 'refused') return 1
    if (kind === 'dropped' || kind === 'timeout') return retryInterrupted ? ATTEMPTS[kind] : 1
    if (kind === 'unreachable' || kind === 'backlogged') return ATTEMPTS[kind]
    const byDefault = status === 408 || status === 429 || (status >= 500 && status !== 501)
    return (options.retryStatuses?.includes(status) ?? byDefault) ? ATTEMPTS[kind] : 1
  }

  return {
    async run(attempt, { signal } = {}) {
      const { run, timer } = currentScope()
      const endpoint = endpointFor(name, options.concurrency ?? DEFAULT_CONCURRENCY, run?.runDir)
      const callerSignal = signal ?? (timer instanceof CallTimer ? timer.signal : undefined)
      let successesSeen = endpoint.successes
      let strikes = 0

      for (let attempts = 1; ; attempts++) {
        const deadline = Number.isFinite(timeoutMs) ? new CallTimer(timeoutMs) : undefined
        const ticket = await offTheClock(endpoint.lane.enter([timer, deadline].filter((clock) => clock !== undefined)))
        try {
          throwIfHalted()
          const result = await runAttempt(attempt, deadline, callerSignal)
          endpoint.successes++
          endpoint.givenUp = 0
          endpoint.lane.leave(ticket, 'served')
          return result
        } catch (error) {
          if (callerSignal?.aborted || error instanceof RunHalted) {
            endpoint.lane.leave(ticket, 'failed')
            throw error
          }
          const failure = readFailure(error)
          // Node's fetch gives up after five minutes, even on a request whose turn has not come.
          if (failure.kind === 'timeout' && ticket.isQueued) failure.kind = 'backlogged'
          const isCrowded = failure.kind === 'throttled' || failure.kind === 'backlogged'
          // Being turned away is no mark against a request while others are getting through.
          const othersGotThrough = endpoint.successes > successesSeen
          successesSeen = endpoint.successes
          strikes = isCrowded && othersGotThrough ? 1 : strikes + 1

          const allowed = allowedAttempts(failure)
          const isDown = endpoint.givenUp >= DOWN_AFTER
          const givesUp = strikes >= allowed || attempts >= MAX_ATTEMPTS || isDown
          if (givesUp && allowed > 1 && !othersGotThrough) endpoint.givenUp++

          let fatal = error instanceof SetupError ? error : undefined
          if (failure.kind === 'refused') fatal ??= setupError('refused the request', failure)
          else if (allowed > 1 && (failure.retryAfterMs ?? 0) > MAX_RETRY_AFTER_MS) {
            fatal = setupError(`asks to wait ${Math.round((failure.retryAfterMs ?? 0) / 60_000)} minutes`, failure)
          } else if (givesUp && failure.kind === 'unreachable') fatal = setupError('cannot be reached', failure)
          else if (isDown && allowed > 1 && failure.kind !== 'status') fatal = setupError('serves no requests', failure)
          if (fatal) endpoint.lane.rejectWaiting(fatal)

          const backoff = backoffMs * Math.min(2 ** (strikes - 1), MAX_BACKOFFS) * (0.75 + Math.random() / 2)
          const waitMs = fatal || givesUp ? 0 : (failure.retryAfterMs ?? backoff)
          if (allowed > 1 && (isCrowded || failure.kind === 'timeout')) {
            const holdsAll = failure.retryAfterMs !== undefined || !othersGotThrough
            endpoint.lane.leave(ticket, 'turned_away', holdsAll ? waitMs : 0)
          } else {
            endpoint.lane.leave(ticket, 'failed')
          }
          if (fatal || givesUp) throw fatal ?? error
          await offTheClock(new Promise((resolve) => setTimeout(resolve, waitMs)))
        }
      }
    },
  }
}

function endpointFor(name: string, concurrency: number, runDir: string | undefined): Endpoint {
  const key = `${runDir}\n${name}`
  const endpoint = endpoints.get(key) ?? { lane: new Lane(name, concurrency, runDir), successes: 0, givenUp: 0 }
  endpoints.set(key, endpoint)
  return endpoint
}

/** Settles when the caller aborts or the deadline passes, even if `attempt` ignores its signal. */
async function runAttempt<Result>(
  attempt: (signal: AbortSignal) => Promise<Result>,
  deadline: CallTimer | undefined,
  callerSignal: AbortSignal | undefined,
): Promise<Result> {
  callerSignal?.throwIfAborted()
  const signal = AbortSignal.any([callerSignal, deadline?.signal].filter((source) => source !== undefined))
  let onAbort = (): void => {}
  try {
    return await new Promise<Result>((resolve, reject) => {
      onAbort = () => reject(signal.reason)
      signal.addEventListener('abort', onAbort)
      ;(deadline ? deadline.run(() => attempt(signal)) : attempt(signal)).then(resolve, reject)
    })
  } finally {
    signal.removeEventListener('abort', onAbort)
  }
}
