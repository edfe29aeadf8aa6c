import type { Timer } from '../scope/scope.js'

/** A request in flight. It keeps the time that it spends in the server's own queue off its caller's clocks. */
export class Ticket {
  readonly sentAt = performance.now()
  readonly depth: number
  /** When each request ahead of it was answered. */
  readonly #movedUpAt: number[] = []
  readonly #clocks: Timer[]
  #resumes: (() => void)[] | undefined
  #queuedSince: number | undefined
  #excusedMs = 0
  #repayment: NodeJS.Timeout | undefined

  constructor(depth: number, clocks: Timer[]) {
    this.depth = depth
    this.#clocks = clocks
  }

  get ageMs(): number {
    return performance.now() - this.sentAt
  }

  get isQueued(): boolean {
    return this.#queuedSince !== undefined
  }

  moveUp(): void {
    this.#movedUpAt.push(performance.now())
  }

  markQueued(): void {
    if (this.isQueued) return
    clearTimeout(this.#repayment)
    this.#queuedSince = performance.now()
    this.#resumes ??= this.#clocks.map((clock) => clock.pause())
  }

  /**
   * A queue is noticed only after some of the wait has been charged. Clocks cannot run backwards, so they stand still
   * for that long once the request's turn has come on a server of `slots` slots.
   */
  markInService(slots: number): void {
    const turnAt = this.#movedUpAt[this.depth - slots] ?? this.sentAt
    if (this.#queuedSince !== undefined) this.#excusedMs += performance.now() - this.#queuedSince
    const owedMs = turnAt - this.sentAt - this.#excusedMs
    if (owedMs > 0) {
      this.markQueued()
      this.#excusedMs += owedMs
      this.#repayment = setTimeout(() => this.resume(), owedMs)
      this.#queuedSince = undefined
    } else if (this.isQueued) {
      this.resume()
    }
  }

  resume(): void {
    clearTimeout(this.#repayment)
    for (const resume of this.#resumes ?? []) resume()
    this.#resumes = this.#queuedSince = undefined
  }
}
