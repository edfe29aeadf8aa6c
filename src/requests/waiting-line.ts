import { now } from './clock.js'

/** Requests that have not been sent yet, oldest first. A retry keeps its place but may have to sit out a wait. */
export class WaitingLine<Waiter extends { place: number }> {
  readonly #fresh = new Set<Waiter>()
  #retries: { waiter: Waiter; readyAt: number }[] = []
  #places = 0

  get isEmpty(): boolean {
    return this.#fresh.size === 0 && this.#retries.length === 0
  }

  nextPlace(): number {
    return this.#places++
  }

  join(waiter: Waiter, waitMs: number | undefined): void {
    if (waitMs === undefined) {
      this.#fresh.add(waiter)
    } else {
      const after = this.#retries.findLastIndex((retry) => retry.waiter.place < waiter.place)
      this.#retries.splice(after + 1, 0, { waiter, readyAt: now() + waitMs })
    }
  }

  /** The first waiter that is ready, if `mayLeave` then agrees. */
  take(mayLeave: () => boolean): Waiter | undefined {
    const retry = this.#retries.findIndex(({ readyAt }) => readyAt <= now())
    const waiter = this.#retries[retry]?.waiter ?? this.#fresh.values().next().value
    if (!waiter || !mayLeave()) return undefined
    if (retry >= 0) this.#retries.splice(retry, 1)
    else this.#fresh.delete(waiter)
    return waiter
  }

  takeAll(): Waiter[] {
    const all = [...this.#retries.map(({ waiter }) => waiter), ...this.#fresh]
    this.#retries = []
    this.#fresh.clear()
    return all
  }
}
