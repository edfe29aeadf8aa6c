import type { LoadedCase } from '../core/case.js'
import type { CaseResult } from '../core/record.js'
import { seededRandom, shuffled } from '../stats/random.js'
import { EARLY_STOP_WINDOW } from '../stats/sequential.js'
import { unitsOf } from '../summary/case-scores.js'
import { EarlyEvidence } from '../summary/early-evidence.js'
import type { Area } from './area.js'

interface Unit {
  cases: LoadedCase[]
  casesLeft: number
  results: CaseResult[]
  waiting: (() => void)[]
}

/** Lets an area's units start in a random order, only a little ahead of the evidence, until the gate is decided. */
export class EarlyStop {
  /** The number of units that decided the area. */
  decidedAt: number | undefined
  readonly #units: Unit[]
  readonly #evidence: EarlyEvidence
  readonly #window: number
  #seen = 0
  #isAbandoned = false

  constructor({ cases, plan, run }: Area) {
    const order = shuffled(unitsOf(cases), seededRandom(plan.stopEarly?.seed ?? run.seed))
    this.#units = order.map((unit) => ({ cases: unit, casesLeft: unit.length, results: [], waiting: [] }))
    // Which cases were in flight at the last run's stop was chance, so a replay cannot count on their replies.
    this.#window = run.reuse === 'replay' ? 1 : EARLY_STOP_WINDOW
    this.#evidence = new EarlyEvidence(plan, run.confidence)
  }

  order(): { item: LoadedCase; rank: number }[] {
    return this.#units.flatMap(({ cases }, rank) => cases.map((item) => ({ item, rank })))
  }

  /** Resolves when the unit may start, or has proved unneeded. */
  async turnOf(rank: number): Promise<void> {
    if (this.#isOver || rank < this.#seen + this.#window) return
    await new Promise<void>((resolve) => this.#units[rank]?.waiting.push(resolve))
  }

  /** Evidence is taken in rank order, not as cases end, because failures are often the slow ones. */
  finish(rank: number, results: CaseResult[]): void {
    const unit = this.#units[rank] as Unit
    unit.results.push(...results)
    unit.casesLeft--
    while (!this.#isOver && this.#units[this.#seen]?.casesLeft === 0) {
      this.#evidence.add((this.#units[this.#seen++] as Unit).results)
      if (this.#evidence.isDecided) this.decidedAt = this.#seen
      this.#wake(this.#isOver ? this.#units : [this.#units[this.#seen + this.#window - 1]])
    }
  }

  /** With a case left out, by a filter or a fault, the order is no longer random: everything else runs. */
  abandon(): void {
    if (this.#isOver) return
    this.#isAbandoned = true
    this.#wake(this.#units)
  }

  get #isOver(): boolean {
    return this.#isAbandoned || this.decidedAt !== undefined
  }

  #wake(units: (Unit | undefined)[]): void {
    for (const unit of units) for (const resume of unit?.waiting.splice(0) ?? []) resume()
  }
}
