import { groupBy, sum } from '../../core/collections.js'
import type { SpanKind, StepTotal } from '../../core/span.js'
import { type Money, sumMoney } from '../../cost/money.js'
import { percentile } from '../../stats/percentile.js'

/** Step names may be made from data, so there can be as many as cases. */
const MAX_STEPS = 30

export interface Spending {
  inputTokens?: number
  outputTokens?: number
  /** US dollars with no cache and no reused reply. `null` when a price is unknown; left out when nothing has one. */
  cost?: Money
  /** What this run paid. */
  spent?: Money
}

export interface StepCosts extends Spending {
  name: string
  kind: SpanKind
  calls: number
  /** The step's own time within a case, over the cases in which it ran. */
  p50Ms: number
  p95Ms: number
  timeShare: number
  /** Left out when the total cost is unknown or zero. */
  costShare?: number
}

/** The agent's or the judge's part of an area. */
export interface SideCosts extends Spending {
  /** In the order in which they ran. Of very many, only the slowest and dearest; the totals cover all. */
  steps: StepCosts[]
  stepsLeftOut: number
  slowest?: string
  /** Left out when any price is unknown. */
  dearest?: string
}

/** `totalMs` is what the steps' time shares are taken of. */
export function sideCosts(totals: StepTotal[], totalMs: number): SideCosts {
  const overall = spendingOf(totals)
  const steps = [...groupBy(totals, (total) => total.name)].map(([name, inCases]): StepCosts => {
    const times = inCases.map((total) => total.durationMs)
    const spending = spendingOf(inCases)
    return {
      name,
      kind: inCases[0]?.kind ?? 'custom',
      calls: sum(inCases.map((total) => total.calls)),
      p50Ms: percentile(times, 50),
      p95Ms: percentile(times, 95),
      timeShare: totalMs > 0 ? sum(times) / totalMs : 0,
      ...spending,
      ...(overall.cost && spending.cost ? { costShare: spending.cost / overall.cost } : {}),
    }
  })
  const weight = (step: StepCosts): number => (step.cost === null ? 1 : Math.max(step.timeShare, step.costShare ?? 0))
  const kept = new Set(steps.toSorted((a, b) => weight(b) - weight(a)).slice(0, MAX_STEPS))
  return {
    ...overall,
    steps: steps.filter((step) => kept.has(step)),
    stepsLeftOut: steps.length - kept.size,
    slowest: largest(steps, (step) => step.timeShare),
    dearest: largest(steps, (step) => step.costShare ?? 0),
  }
}

function spendingOf(totals: StepTotal[]): Spending {
  const tokens = (key: 'inputTokens' | 'outputTokens'): number | undefined =>
    sumMoney(totals.map((total) => total[key])) ?? undefined
  return {
    inputTokens: tokens('inputTokens'),
    outputTokens: tokens('outputTokens'),
    cost: sumMoney(totals.map((total) => total.cost)),
    spent: sumMoney(totals.map((total) => total.spent)),
  }
}

function largest(steps: StepCosts[], size: (step: StepCosts) => number): string | undefined {
  return steps.filter((step) => size(step) > 0).sort((a, b) => size(b) - size(a))[0]?.name
}
