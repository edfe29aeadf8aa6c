import type { Failure } from './failure.js'

export interface RetryOptions {
  /** By default 408, 429 and every 5xx but 501. */
  retryStatuses?: readonly number[]
  /** Retry an attempt that timed out or lost its connection. Turn it off where that would hide a crash or a hang. */
  retryInterrupted?: boolean
  /** The first wait before a retry, 500 ms by default. It doubles each time. */
  backoffMs?: number
}

/** How an endpoint has fared lately, over all its requests. */
export interface Health {
  successes: number
  failuresInRow: number
  /** Failures in a row have gone on for as long as one request's retries last. */
  isDown: boolean
}

export type Decision =
  | { action: 'give_up' }
  /** No later request can succeed. */
  | { action: 'stop'; problem: string }
  /** `slowDown` lowers the endpoint's limit, and `holdAll` makes every request wait, not just this one. */
  | { action: 'retry'; waitMs: number; slowDown: boolean; holdAll: boolean }

const DEFAULT_BACKOFF_MS = 500
const MAX_BACKOFF_FACTOR = 40
const MAX_RETRY_AFTER_MS = 300_000
/** Ten throttled attempts outlast a per-minute limit. */
const ATTEMPTS = { throttled: 10, backlogged: 10, status: 5, dropped: 5, unreachable: 4, timeout: 2 }
const MAX_ATTEMPTS = 30
/** From this many failures in a row the fault is the server's, not that of a few inputs. */
const OUTAGE = 32

/** Decides what follows each failed attempt of one request. */
export class Retries {
  readonly #options: RetryOptions
  readonly #health: Health
  #successesSeen: number
  #attempts = 0
  #strikes = 0

  constructor(health: Health, options: RetryOptions) {
    this.#options = options
    this.#health = health
    this.#successesSeen = health.successes
  }

  after(failure: Failure): Decision {
    const { kind, status, retryAfterMs } = failure
    if (kind === 'refused') return { action: 'stop', problem: 'refused the request' }
    if (kind === 'keyless') return { action: 'stop', problem: 'has no key' }
    const allowed = this.#allowedAttempts(failure)
    if (allowed === 1) return { action: 'give_up' }
    if (retryAfterMs !== undefined && retryAfterMs > MAX_RETRY_AFTER_MS) {
      return { action: 'stop', problem: `asks to wait ${Math.round(retryAfterMs / 60_000)} minutes` }
    }

    const health = this.#health
    const isOutage = ++health.failuresInRow >= OUTAGE
    const isCrowded = kind === 'throttled' || kind === 'backlogged' || status === 503
    const othersGotThrough = health.successes > this.#successesSeen
    this.#successesSeen = health.successes
    // Being turned away is no mark against a request while others are served.
    this.#strikes = isCrowded && othersGotThrough ? 1 : this.#strikes + 1

    if (++this.#attempts >= MAX_ATTEMPTS || this.#strikes >= allowed || health.isDown) {
      health.isDown ||= isOutage
      if (kind === 'unreachable') return { action: 'stop', problem: 'cannot be reached' }
      // A 5xx is quick to get and may be about the input, so each request still has its one attempt.
      return health.isDown && kind !== 'status'
        ? { action: 'stop', problem: 'serves no requests' }
        : { action: 'give_up' }
    }

    const { backoffMs = DEFAULT_BACKOFF_MS } = this.#options
    const backoff = backoffMs * Math.min(2 ** (this.#strikes - 1), MAX_BACKOFF_FACTOR) * (0.75 + Math.random() / 2)
    return {
      action: 'retry',
      waitMs: retryAfterMs ?? backoff,
      slowDown: isCrowded || isOutage || kind === 'timeout',
      holdAll: isOutage || (isCrowded && (retryAfterMs !== undefined || !othersGotThrough)),
    }
  }

  #allowedAttempts({ kind, status = 0 }: Failure): number {
    const { retryInterrupted = true, retryStatuses } = this.#options
    if (kind === 'other' || kind === 'refused' || kind === 'keyless') return 1
    if (kind === 'dropped' || kind === 'timeout') return retryInterrupted ? ATTEMPTS[kind] : 1
    if (kind === 'unreachable' || kind === 'backlogged') return ATTEMPTS[kind]
    const byDefault = status === 408 || status === 429 || (status >= 500 && status !== 501)
    return (retryStatuses?.includes(status) ?? byDefault) ? ATTEMPTS[kind] : 1
  }
}
