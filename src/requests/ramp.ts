import { mean } from '../core/collections.js'
import { now } from './clock.js'
import { MIN_WAIT_MS, type Reply } from './queue-watch.js'

const FIRST_LIMIT = 32
const LAST_LIMIT = 256
const MAX_SLOWDOWN = 1.4
const MIN_SAMPLES = 8

/** Raises the limit from 32 while requests sent behind many others are answered as fast as those sent first. */
export class Ramp {
  readonly firstLimit: number
  limit: number
  /** The server has kept up with a full limit, and has not fallen behind at the first one since. */
  isWide = false
  #ceiling: number
  readonly #baseline = { totalMs: 0, replies: 0 }
  #samples: (Reply & { step: number })[] = []
  #loweredAt = Number.NEGATIVE_INFINITY

  constructor(firstLimit: number = FIRST_LIMIT) {
    this.limit = this.firstLimit = firstLimit
    this.#ceiling = Math.max(firstLimit, LAST_LIMIT)
  }

  /** `step` is the most that this reply's caller can bear the limit to be multiplied by. */
  observe(reply: Reply, step: number): void {
    const { firstLimit } = this
    const hasGrown = this.limit > firstLimit
    if (reply.depth < (hasGrown ? firstLimit : FIRST_LIMIT / 4)) {
      this.#baseline.totalMs += reply.latencyMs
      this.#baseline.replies++
      return
    }
    const isStale = now() - reply.latencyMs < this.#loweredAt
    if (isStale || this.#samples.push({ ...reply, step }) < Math.max(MIN_SAMPLES, this.limit / 4)) return

    const samples = this.#samples.splice(0)
    const baselineMs = this.#baseline.totalMs / this.#baseline.replies
    const flatMs = Math.max(baselineMs * MAX_SLOWDOWN, baselineMs + MIN_WAIT_MS)
    const isFlat = mean(samples.map(({ idleMs }) => idleMs)) <= flatMs
    if (isFlat && mean(samples.map(({ depth }) => depth)) >= this.limit * 0.75) {
      this.isWide = true
      const factor = Math.max(1, Math.min(...samples.map((sample) => sample.step)))
      this.limit = Math.min(this.#ceiling, Math.floor(this.limit * factor))
    } else if (!isFlat && hasGrown) {
      this.limit = this.#ceiling = Math.max(firstLimit, Math.floor(this.limit / 2))
      this.#loweredAt = now()
    } else if (!isFlat) {
      this.isWide = false
    }
  }
}
