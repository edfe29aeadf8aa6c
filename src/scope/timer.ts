// Imported rather than global, so that a suite's fake timers cannot stop an agent's clock.
import { performance } from 'node:perf_hooks'
import { clearTimeout, setTimeout } from 'node:timers'
import { currentScope, inScope, type Timer } from './scope.js'

export class TimeoutError extends Error {
  override name = 'TimeoutError'
}

/** How often in a limit's length an excuse is looked at again. */
const RECHECKS = 20

/** A deadline that stands still while its call is queued or throttled. */
export class CallTimer implements Timer {
  readonly limitMs: number
  #excuses: (() => number)[] | undefined
  #controller: AbortController | undefined
  #expire: ((error: TimeoutError) => void) | undefined
  #timeout: NodeJS.Timeout | undefined
  #usedMs = 0
  #runningSince: number | undefined
  #pauses = 0

  constructor(limitMs: number) {
    this.limitMs = limitMs
  }

  /** Made on first use: most instant agents never read it, and a controller is dear to build. */
  get signal(): AbortSignal {
    this.#controller ??= new AbortController()
    return this.#controller.signal
  }

  get elapsedMs(): number {
    return this.#usedMs + (this.#runningSince === undefined ? 0 : performance.now() - this.#runningSince)
  }

  /** Rejects with a `TimeoutError` at the deadline, even when `task` ignores the signal. */
  run<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    return new Promise<Result>((resolve, reject) => {
      const fail = (error: unknown): void => {
        this.#end()
        reject(error)
      }
      const succeed = (result: Result): void => {
        // The reply itself may show that there was no queue.
        if (this.#excuses && this.#leftMs < 0) this.#timeOut()
        this.#end()
        resolve(result)
      }
      this.#expire = fail
      if (this.#pauses === 0) this.#start()
      try {
        Promise.resolve(inScope({ timer: this }, task)).then(succeed, fail)
      } catch (error) {
        fail(error)
      }
    })
  }

  pause(): () => void {
    if (this.#pauses++ === 0) this.#stop()
    return () => {
      if (--this.#pauses === 0 && this.#expire) this.#start()
    }
  }

  excuse(waitedMs: () => number): void {
    this.#excuses ??= []
    this.#excuses.push(waitedMs)
  }

  get #leftMs(): number {
    return (this.#excuses ?? []).reduce((left, waitedMs) => left + waitedMs(), this.limitMs - this.elapsedMs)
  }

  #start(): void {
    this.#runningSince = performance.now()
    this.#checkIn(this.limitMs - this.#usedMs)
  }

  #checkIn(delayMs: number): void {
    this.#timeout = setTimeout(
      () =>
        this.#excuses && this.#leftMs > 0
          ? this.#checkIn(Math.min(this.#leftMs, this.limitMs / RECHECKS))
          : this.#timeOut(),
      Math.max(1, delayMs),
    )
  }

  #timeOut(): void {
    const error = new TimeoutError(`no reply within ${this.limitMs} ms`)
    this.#expire?.(error)
    this.#controller ??= new AbortController()
    this.#controller.abort(error)
  }

  #end(): void {
    this.#expire = undefined
    this.#stop()
  }

  #stop(): void {
    clearTimeout(this.#timeout)
    this.#usedMs = this.elapsedMs
    this.#runningSince = undefined
  }
}

/** Awaits a queue or a backoff without charging the wait to the enclosing call's timeout or latency. */
export async function offTheClock<Result>(waiting: Promise<Result>): Promise<Result> {
  const resume = currentScope().timer?.pause()
  try {
    return await waiting
  } finally {
    resume?.()
  }
}
