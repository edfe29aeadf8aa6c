import { busyMs, now } from './clock.js'

/** A request in flight. */
export class Ticket {
  readonly sentAt = now()
  /** Requests in flight ahead of it when it was sent. */
  readonly depth: number
  readonly #busyAtStartMs = busyMs()
  /** Its age when each request ahead of it ended. */
  readonly #movedUpAt: number[] = []
  #passedOverAt = 0
  /** Its time in the server's own queue, once it has ended. */
  queuedMs: number | undefined

  constructor(depth: number) {
    this.depth = depth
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

  /** How many earlier requests were in flight `agoMs` before now. */
  ahead(agoMs = 0): number {
    const thenMs = this.ageMs - agoMs
    return this.depth - 1 - this.#movedUpAt.findLastIndex((ageMs) => ageMs <= thenMs)
  }

  /** How long a server of `slots` slots has kept it waiting. */
  waitedMs(slots: number): number {
    const turnAt = this.depth < slots ? 0 : (this.#movedUpAt[this.depth - slots] ?? this.ageMs)
    return Math.max(turnAt, this.#passedOverAt)
  }
}
