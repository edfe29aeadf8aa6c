import type { Bounds } from './bound.js'
import { edgeOf } from './search.js'

/** How many units may have started beyond those that the test has seen. Each is a call that a stop may waste. */
export const EARLY_STOP_WINDOW = 32

// Shares of wealth to stake, dense at both ends: near 0 suits a narrow margin, near 1 suits steady graded scores.
const STAKES = Float64Array.from({ length: 16 }, (_, index) => Math.sin((Math.PI * (index + 0.5)) / 32) ** 2)

/**
 * Bets that the mean of values in 0..1 is above `level`, with one purse for each stake. If it is not, total wealth is
 * a supermartingale, and by Ville's inequality it ever multiplies by 1/alpha with probability at most alpha.
 */
class Bettor {
  readonly #level: number
  readonly #purses = new Float64Array(STAKES.length).fill(1 / STAKES.length)

  constructor(level: number) {
    this.#level = level
  }

  /** Returns the wealth, which starts at 1. */
  bet(value: number): number {
    const gain = value === this.#level ? 0 : value / this.#level - 1
    let wealth = 0
    for (let index = 0; index < STAKES.length; index++) {
      const purse = (this.#purses[index] as number) * (1 + (STAKES[index] as number) * gain)
      this.#purses[index] = purse
      wealth += purse
    }
    return wealth
  }
}

/**
 * Decides whether a mean clears `threshold`, and may be read after every unit: each wrong decision has probability
 * at most `alpha`. Units must come in an order that does not depend on their scores.
 */
export class SequentialTest {
  readonly #threshold: number
  readonly #goal: number
  readonly #onPass: Bettor
  readonly #onFail: Bettor
  #decision: 'pass' | 'fail' | undefined

  constructor(threshold: number, alpha: number) {
    this.#threshold = threshold
    this.#goal = 1 / alpha
    this.#onPass = new Bettor(threshold)
    this.#onFail = new Bettor(1 - threshold)
  }

  /** Once made, it stands. */
  get decision(): 'pass' | 'fail' | undefined {
    return this.#decision
  }

  /** `worst` and `best` differ only where the judge failed, so that its errors help neither decision. */
  add(worst: number, best: number): void {
    if (this.#decision) return
    if (this.#threshold <= 0 || this.#onPass.bet(worst) >= this.#goal) this.#decision = 'pass'
    else if (this.#onFail.bet(1 - best) >= this.#goal) this.#decision = 'fail'
  }
}

/** `SequentialTest` passes these units, in this order, for thresholds up to `lower` and fails them above `upper`. */
export function anytimeBounds(worst: readonly number[], best: readonly number[], alpha: number): Bounds {
  const decide = (threshold: number): 'pass' | 'fail' | undefined => {
    const test = new SequentialTest(threshold, alpha)
    for (let unit = 0; unit < worst.length && !test.decision; unit++) {
      test.add(worst[unit] as number, best[unit] as number)
    }
    return test.decision
  }
  const lower = edgeOf((threshold) => decide(threshold) === 'pass', 0, 1)
  const upper = decide(1) === 'fail' ? edgeOf((threshold) => decide(threshold) !== 'fail', lower, 1) : 1
  return { lower, upper }
}
