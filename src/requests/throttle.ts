/** How many requests may be in flight, learnt from the ones that a server turns away. */
export class Throttle {
  readonly #ceiling: number
  #limit: number
  /** Below this the limit doubles each round trip, above it the limit gains one, as in TCP. */
  #cautionFrom: number
  #cutAt = Number.NEGATIVE_INFINITY

  constructor(ceiling: number) {
    this.#ceiling = this.#limit = this.#cautionFrom = ceiling
  }

  get limit(): number {
    return Math.floor(this.#limit)
  }

  get isLimiting(): boolean {
    return this.#limit < this.#ceiling
  }

  /** One less for each, so that a burst leaves the number that the server took. */
  turnedAway(sentAt: number): void {
    if (sentAt > this.#cutAt) {
      this.#cutAt = performance.now()
      this.#cautionFrom = this.#limit / 2
    }
    this.#limit = Math.max(1, this.#limit - 1)
  }

  /** A request served behind `depth` others shows that the server takes that many, whatever else it turned away. */
  served(depth: number): void {
    const gain = this.#limit < this.#cautionFrom ? 1 : 1 / this.#limit
    this.#limit = Math.min(this.#ceiling, Math.max(this.#limit + gain, depth + 1))
  }

  /** Takes over what another worker has learnt. */
  adopt(limit: number): void {
    this.#limit = this.#cautionFrom = Math.min(this.#ceiling, limit)
  }
}
