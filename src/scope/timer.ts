// Imported rather than global, so that a suite's fake timers cannot stop an agent's clock.
import { performance } from 'node:perf_hooks'
import { clearTimeout, setTimeout } from 'node:timers'
import { currentScope, inScope, type Timer } from './scope.js'

export class TimeoutError extends Error {
  override name = 'TimeoutError'
}

/** A deadline that stands still while its call is queued or throttled. */
export class CallTimer implements Timer {
  readonly #limitMs: number
  #controller: AbortController | undefined
  #expire: ((error: TimeoutError) => void) | undefined
  #timeout: NodeJS.Timeout | undefined
  #usedMs = 0
  #runningSince: number | undefined
  #pauses = 0

  constructor(limitMs: number) {
    this.#limitMs = limitMs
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
  async run<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    try {
      return await new Promise<Result>((resolve, reject) => {
        this.#expire = reject
        this.#start()
        Promise.resolve(inScope({ timer: this }, task)).then(resolve, reject)
      })
    } finally {
      this.#expire = undefined
      this.#stop()
    }
  }

  pause(): () => void {
    if (this.#pauses++ === 0) this.#stop()
    return () => {
      if (--this.#pauses === 0 && this.#expire) this.#start()
    }
  }

  #start(): void {
    this.#runningSince = performance.now()
    this.#timeout = setTimeout(() => {
      const error = new TimeoutError(`no reply within ${this.#limitMs} ms`)
      this.#expire?.(error)
      this.#controller ??= new AbortController()
      this.#controller.abort(error)
    }, this.#limitMs - this.#usedMs)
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
