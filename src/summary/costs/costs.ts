import type { AreaRun } from '../../core/area.js'
import { sum } from '../../core/collections.js'
import type { CaseResult } from '../../core/record.js'
import type { StepTotal } from '../../core/span.js'
import { type Money, sumMoney } from '../../cost/money.js'
import { percentile } from '../../stats/percentile.js'
import { resultsOf } from '../case-scores.js'
import { type SideCosts, sideCosts } from './steps.js'

export interface AreaCosts {
  /** Agent calls, so each repeat counts. */
  calls: number
  /** The agent's time for a whole call, failed ones included. Left out when none ran. */
  latency?: { p50Ms: number; p95Ms: number }
  /** The agent's mean uncached cost of a call. `null` when a price is unknown; left out when no step has one. */
  costPerCase?: Money
  agent: SideCosts
  judge: SideCosts
  /** What this run paid for the area: agent and judge, all variants. */
  spentInAll?: Money
}

/** Latency and cost by step, for one variant: by default the gated one. */
export function summariseCosts(run: AreaRun, variant?: string): AreaCosts {
  const results = resultsOf(run, variant)
  const latencies = results.map((result) => result.latencyMs)
  // Parallel steps can take longer than the call, and code outside any span can make them shorter.
  const agentMs = sum(results.map(({ latencyMs, steps = [] }) => Math.max(latencyMs, timeOf(steps))))
  const agent = sideCosts(results.flatMap(agentSteps), agentMs)
  const judgeSteps = results.flatMap((result) => result.judgeSteps ?? [])
  const everyStep = run.results.flatMap((result) => [...agentSteps(result), ...(result.judgeSteps ?? [])])
  return {
    calls: results.length,
    latency: results.length > 0 ? { p50Ms: percentile(latencies, 50), p95Ms: percentile(latencies, 95) } : undefined,
    costPerCase: agent.cost && agent.cost / results.filter(showsItsCost).length,
    agent,
    judge: sideCosts(judgeSteps, timeOf(judgeSteps)),
    spentInAll: sumMoney(everyStep.map((step) => step.spent)),
  }
}

function agentSteps({ steps = [], reused }: CaseResult): StepTotal[] {
  return reused ? steps.map((step) => (step.cost === undefined ? step : { ...step, spent: 0 })) : steps
}

/** A call with no trace, or one that crashed before it paid, would pull the mean down as if it had been free. */
function showsItsCost({ steps = [], status }: CaseResult): boolean {
  return status === 'agent_error' ? steps.some((step) => step.cost !== undefined) : steps.length > 0
}

function timeOf(steps: StepTotal[]): number {
  return sum(steps.map((step) => step.durationMs))
}
