import type { Timer } from '../scope/scope.js'
import { busyMs, now } from './clock.js'

/** A request in flight. It keeps the time that it spends in the server's own queue off its caller's clocks. */
export class Ticket {
  readonly sentAt = now()
  /** Requests in flight ahead of it when it was sent. */
  readonly depth: number
  /** As far as can be told, the server has not begun on it. */
  isQueued = false
  /** Its age when each request ahead of it was answered. */
  readonly #movedUpAt: number[] = []
  readonly #busyAtStartMs = busyMs()
  readonly #clocks: Timer[]
  #pause: { since: number; resumes: (() => void)[] } | undefined
  #pausedMs = 0
  #passedOverAt = 0

  constructor(depth: number, clocks: Timer[]) {
    this.depth = depth
    this.#clocks = clocks
  }

  get ageMs(): number {
    return now() - this.sentAt
  }

  /** Its age without the time for which our own event loop was busy, which also makes replies come in order and late. */
  get idleMs(): number {
    return Math.max(0, this.ageMs - (busyMs() - this.#busyAtStartMs))
  }

  moveUp(): void {
    this.#movedUpAt.push(this.ageMs)
  }

  /** A narrow server has answered a later request, so this one is still outside, as when a listen backlog overflows. */
  passOver(): void {
    this.#passedOverAt = this.ageMs
  }

  /**
   * Steers the clocks towards the time that a server of `slots` slots has worked on this request. A queue is noticed
   * late and clocks cannot run backwards, so they may stand still well into its turn. They always run for `leastMs`,
   * lest a request that was not queued after all seem to take no time.
   */
  settleClocks(slots: number, leastMs: number): void {
    const age = this.ageMs
    const turnAt = this.depth < slots ? 0 : (this.#movedUpAt[this.depth - slots] ?? age)
    const waitedMs = Math.max(turnAt, this.#passedOverAt)
    this.isQueued = this.depth - this.#movedUpAt.length >= slots
    const excusedMs = this.#pausedMs + (this.#pause ? age - this.#pause.since : 0)
    if ((this.isQueued || excusedMs < waitedMs) && age - excusedMs >= leastMs) {
      this.#pause ??= { since: age, resumes: this.#clocks.map((clock) => clock.pause()) }
    } else {
      this.resume()
    }
  }

  resume(): void {
    if (!this.#pause) return
    this.#pausedMs += this.ageMs - this.#pause.since
    for (const resume of this.#pause.resumes) resume()
    this.#pause = undefined
  }
}
