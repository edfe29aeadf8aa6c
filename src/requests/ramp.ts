import { mean } from '../core/collections.js'
import { now } from './clock.js'
import { MIN_WAIT_MS } from './queue-watch.js'
import type { Ticket } from './ticket.js'

export const FIRST_LIMIT = 32
const LAST_LIMIT = 256
const MIN_SAMPLES = 6
/** A trial on a server with no more slots doubles the latency. Overtaking is evidence too, so it earns some slack. */
const MAX_SLOWDOWN = { overtaking: 1.4, inOrder: 1.15 }
/** A failed trial doubles the latency of its requests, so trials soon become rare. */
const REST = { first: 100, growth: 4 }

interface Sample {
  depth: number
  idleMs: number
  overtook: number
  step: number
}

/** Raises the limit in trials, while requests sent behind many others are answered as fast as those sent first. */
export class Ramp {
  limit: number
  /** The highest limit that has passed its trial. */
  passed = 0
  /** The limit never falls below it. */
  readonly floor: number
  readonly #baseline = { totalMs: 0, replies: 0 }
  #samples: Sample[] = []
  #loweredAt = now()
  /** Replies still to come before the next trial, and how many follow the next failed one. */
  #restLeft = 0
  #nextRest = REST.first

  /** `isSafe`: the server is known to take `floor` requests, so that limit needs no trial. */
  constructor(floor: number, isSafe = false) {
    this.limit = this.floor = floor
    if (isSafe) [this.passed, this.#restLeft] = [floor, MIN_SAMPLES]
  }

  /** `step` is the most that this reply's caller can bear the limit to be multiplied by. */
  served(ticket: Ticket, step: number): void {
    const { depth, idleMs } = ticket
    if (ticket.sentAt < this.#loweredAt) return
    const shallow = this.passed || FIRST_LIMIT / 4
    if (depth < Math.min(shallow, this.floor)) {
      this.#baseline.totalMs += ticket.ageMs
      this.#baseline.replies++
    }
    if (this.limit === this.passed) {
      if (--this.#restLeft <= 0) this.#raise(step)
    } else if (depth >= shallow) {
      this.#samples.push({ depth, idleMs, overtook: ticket.ahead(), step })
      if (this.#samples.length >= Math.max(MIN_SAMPLES, this.limit / 4)) this.#endTrial(this.#samples.splice(0))
    }
  }

  #endTrial(samples: Sample[]): void {
    const baselineMs = this.#baseline.totalMs / this.#baseline.replies
    const order = samples.some(({ overtook }) => overtook >= Math.max(1, this.passed)) ? 'overtaking' : 'inOrder'
    const flatMs = Math.max(baselineMs * MAX_SLOWDOWN[order], baselineMs + MIN_WAIT_MS)
    if (mean(samples.map(({ idleMs }) => idleMs)) <= flatMs) {
      if (mean(samples.map(({ depth }) => depth + 1)) < this.limit * 0.75) return
      this.passed = this.limit
      this.#raise(Math.min(...samples.map(({ step }) => step)))
    } else if (this.passed > 0) {
      this.limit = this.passed = Math.max(this.floor, Math.min(this.passed, Math.floor(this.limit / 2)))
      this.#loweredAt = now()
      this.#restLeft = this.passed < FIRST_LIMIT ? this.#nextRest : Number.POSITIVE_INFINITY
      this.#nextRest *= REST.growth
    }
  }

  #raise(step: number): void {
    const { limit } = this
    const wider = limit < FIRST_LIMIT ? Math.min(FIRST_LIMIT, limit * 2) : Math.min(LAST_LIMIT, limit * step)
    this.limit = Math.max(limit, Math.floor(wider))
  }
}
