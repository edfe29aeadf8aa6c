import { now } from './clock.js'
/** How many requests may be in flight, learnt from the ones that a server turns away. */
export class Throttle {
  #limit = Number.POSITIVE_INFINITY
  /** The number in flight at which the server began to turn requests away. */
  #crowdedAt = 0
  /** Below this the limit doubles each round trip, above it the limit gains one, as in TCP. */
  #cautionFrom = 0
  #cutAt = Number.NEGATIVE_INFINITY

  get limit(): number {
    return Math.floor(this.#limit)
  }

  get isLimiting(): boolean {
    return this.#limit < this.#crowdedAt
  }

  /** One less than `crowd` for each, so that a burst leaves the number that the server took. */
  turnedAway(sentAt: number, crowd: number): void {
    if (!this.isLimiting) this.#limit = this.#crowdedAt = Math.min(this.#limit, crowd)
    if (sentAt > this.#cutAt) {
      this.#cutAt = now()
      this.#cautionFrom = this.#limit / 2
    }
    this.#limit = Math.max(1, this.#limit - 1)
  }

  /** A request served behind `depth` others shows that the server takes that many, whatever else it turned away. */
  served(depth: number): void {
    const gain = this.#limit < this.#cautionFrom ? 1 : 1 / this.#limit
    this.#limit = Math.max(this.#limit + gain, depth + 1)
  }

  /** Takes over what another worker has learnt. */
  adopt(limit: number): void {
    this.#limit = this.#cautionFrom = limit
    this.#crowdedAt = Math.max(this.#crowdedAt, limit * 2)
  }
}
