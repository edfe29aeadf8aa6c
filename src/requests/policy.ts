import { SetupError } from '../core/errors.js'
import { throwIfHalted } from '../scope/halt.js'
import { currentScope, type Timer } from '../scope/scope.js'
import { CallTimer, offTheClock } from '../scope/timer.js'
import { readFailure, withHint } from './failure.js'
import { Lane } from './lane.js'
import { type Health, Retries, type RetryOptions } from './retries.js'
import { redact } from './secrets.js'

export { HttpError } from './failure.js'

export interface PolicyOptions extends RetryOptions {
  /** The most requests in flight to the endpoint. Without it, the limit starts at 32 and may grow to 256. */
  concurrency?: number
  /** For one attempt, 120 s by default. `Infinity` leaves the deadline to the enclosing scope's timer. */
  timeoutMs?: number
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
  health: Health
}

const DEFAULT_TIMEOUT_MS = 120_000

const endpoints = new Map<string, Endpoint>()

/** The one retry, timeout and concurrency policy. Policies with the same `name`, usually a URL, share their limit. */
export function requestPolicy(name: string, options: PolicyOptions = {}): RequestPolicy {
  const { concurrency, timeoutMs = DEFAULT_TIMEOUT_MS, setupHint = '' } = options

  return {
    async run(attempt, { signal } = {}) {
      const { run, timer, concurrency: expected } = currentScope()
      const { lane, health } = endpointFor(name, run?.runDir)
      if (concurrency !== undefined) lane.limitTo(concurrency)
      if (expected !== undefined) lane.expect(expected)
      const callerSignal = signal ?? (timer instanceof CallTimer ? timer.signal : undefined)
      const retries = new Retries(health, options)
      const place = lane.nextPlace()

      for (let waitMs: number | undefined; ; ) {
        const deadline = Number.isFinite(timeoutMs) ? new CallTimer(timeoutMs) : undefined
        const ticket = await offTheClock(lane.enter(place, waitMs))
        for (const clock of [timer, deadline]) clock?.excuse(() => lane.excusedMs(ticket, clock.limitMs))
        try {
          throwIfHalted()
          const result = await runAttempt(attempt, deadline, callerSignal)
          Object.assign(health, { successes: health.successes + 1, failuresInRow: 0, isDown: false })
          lane.leave(ticket, { as: 'served', step: bearableStep(ticket.ageMs, deadline, timer) })
          return result
        } catch (error) {
          if (callerSignal?.aborted || deadline?.signal.aborted) lane.noteTimeout()
          if (callerSignal?.aborted) {
            lane.leave(ticket, { as: 'failed' })
            throw error
          }
          const failure = readFailure(error)
          // Node's fetch gives up after five minutes, even on a request whose turn has not come.
          if (failure.kind === 'timeout' && lane.isQueued(ticket)) failure.kind = 'backlogged'
          const next = retries.after(failure)
          if (next.action === 'retry') {
            waitMs = next.waitMs
            const pauseMs = next.holdAll ? waitMs : 0
            lane.leave(ticket, next.slowDown ? { as: 'turned_away', pauseMs } : { as: 'failed' })
            continue
          }
          const thrown =
            next.action === 'stop'
              ? new SetupError(redact(`${name} ${next.problem}: ${withHint(failure, setupHint)}`))
              : error
          if (thrown instanceof SetupError) lane.rejectWaiting(thrown)
          lane.leave(ticket, { as: 'failed' })
          throw thrown
        }
      }
    },
  }
}

/**
 * On a server with no more room, latency grows with the limit, and it must stay within half the timeout. An agent's
 * latency is a result too, so its limit only doubles.
 */
function bearableStep(latencyMs: number, deadline: Timer | undefined, agentTimer: Timer | undefined): number {
  const limitMs = (deadline ?? agentTimer)?.limitMs ?? Number.POSITIVE_INFINITY
  return Math.min(deadline ? 8 : 2, limitMs / 2 / latencyMs)
}

function endpointFor(name: string, runDir: string | undefined): Endpoint {
  const server = name.replace(/\/+$/, '')
  const key = `${runDir}\n${server}`
  const endpoint = endpoints.get(key) ?? {
    lane: new Lane(server, runDir),
    health: { successes: 0, failuresInRow: 0, isDown: false },
  }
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
