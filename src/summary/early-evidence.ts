import type { AreaPlan } from '../core/area.js'
import { mean } from '../core/collections.js'
import type { CaseResult } from '../core/record.js'
import { SequentialTest } from '../stats/sequential.js'
import { scoreCases } from './case-scores.js'

/** An area that may stop early spends half its error on the early looks and half on the final bound. */
export function halfAlpha(confidence: number): number {
  return (1 - confidence) / 2
}

/** The sequential tests of an area's gated metrics. The worker stops by them, and the gate replays them. */
export class EarlyEvidence {
  readonly #plan: AreaPlan
  readonly #tests: Map<string, SequentialTest>

  constructor(plan: AreaPlan, confidence: number) {
    const alpha = halfAlpha(confidence)
    this.#plan = plan
    this.#tests = new Map(
      Object.entries(plan.thresholds).map(([metric, threshold]) => [metric, new SequentialTest(threshold, alpha)]),
    )
  }

  /** All results of the next unit in the random order. */
  add(results: CaseResult[]): void {
    for (const [metric, test] of this.#tests) {
      const cases = scoreCases({ plan: this.#plan, results }, metric)
      if (cases.length > 0) test.add(mean(cases.map(({ value }) => value)), mean(cases.map(({ best }) => best)))
    }
  }

  decision(metric: string): 'pass' | 'fail' | undefined {
    return this.#tests.get(metric)?.decision
  }

  get isDecided(): boolean {
    return [...this.#tests.values()].every((test) => test.decision)
  }
}
