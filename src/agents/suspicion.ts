import { offTheClock } from '../scope/timer.js'

const CASES_TO_CONVINCE = 5

/**
 * Tells a wrong setting from a case that the agent turns down. A 403 may be about one user and a 404 about one order,
 * so it is a setting only when several cases were all turned away and no call has ended otherwise.
 */
export class Suspicion {
  readonly #turnedAway = new Set<string>()
  readonly #inFlight = new Set<Promise<void>>()
  #cleared = false

  watch(call: Promise<unknown>, caseId: string, isTurnedAway: (error: unknown) => boolean): void {
    if (this.#cleared) return
    const ending = call
      .then(() => false, isTurnedAway)
      .then((turnedAway) => {
        if (turnedAway) this.#turnedAway.add(caseId)
        else this.#cleared = true
        this.#inFlight.delete(ending)
      })
    this.#inFlight.add(ending)
  }

  /** Refusals come back sooner than answers, so this waits for the calls that are under way. */
  async isConfirmed(): Promise<boolean> {
    if (!this.#cleared) await offTheClock(Promise.all(this.#inFlight))
    return !this.#cleared && this.#turnedAway.size >= CASES_TO_CONVINCE
  }
}
