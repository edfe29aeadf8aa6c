import { mean } from '../core/collections.js'
import { now } from './clock.js'
import type { Reply } from './queue-watch.js'

const MIN_SAMPLES = 6
/** A trial on a server with no more slots doubles the latency. Overtaking is evidence too, so it earns some slack. */
const MAX_SLOWDOWN = { overtaking: 1.6, inOrder: 1.15 }
/** A failed trial doubles the latency of its requests, so trials soon become rare. */
const REST = { first: 16, growth: 4 }

/** Finds a queueing server's width by experiment: from one request at a time, doubles while latency stays flat. */
export class WidthSearch {
  /** The most requests that the server is known to work on at once. */
  slots: number
  /** Twice `slots` during a trial. */
  limit: number
  /** The mean latency with no waiting. */
  baselineMs: number
  #samples: Reply[] = []
  #since = now()
  /** How many trials' worth of replies pass before the next trial. */
  #rest = 1

  constructor(slots: number, baselineMs = 0) {
    this.baselineMs = baselineMs
    this.slots = this.limit = slots
  }

  observe(reply: Reply): void {
    const isTrial = this.limit > this.slots
    const isStale = now() - reply.latencyMs < this.#since - 1
    if (isStale || (isTrial && reply.depth < this.slots)) return
    const wanted = isTrial ? Math.max(MIN_SAMPLES, this.limit) : MIN_SAMPLES * this.#rest
    if (this.#samples.push(reply) < wanted) return

    const meanMs = mean(this.#samples.map(({ latencyMs, idleMs }) => (isTrial ? idleMs : latencyMs)))
    const order = this.#samples.some(({ overtook }) => overtook >= this.slots) ? 'overtaking' : 'inOrder'
    this.#samples = []
    this.#since = now()
    if (!isTrial) {
      this.baselineMs = meanMs
    } else if (meanMs < this.baselineMs * MAX_SLOWDOWN[order]) {
      this.slots = this.limit
      this.#rest = 1
    } else {
      this.limit = this.slots
      this.#rest = Math.max(REST.first, this.#rest * REST.growth)
      return
    }
    this.limit = this.slots * 2
  }
}
