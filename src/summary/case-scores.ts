import type { AreaPlan, AreaRun } from '../core/area.js'
import { groupBy, mean, unique } from '../core/collections.js'
import type { CaseResult } from '../core/record.js'

/** One case under one metric, with its repeats averaged. */
export interface CaseScore {
  id: string
  group?: string
  fingerprint: string
  /** The repeats that count, that is, all but the exempt ones. */
  results: CaseResult[]
  /** Errors and missing scores count as 0. */
  value: number
  /** As `value`, with judge errors counted as 1. */
  best: number
  agentErrors: number
  judgeErrors: number
  missing: number
}

/** How one agent call counts under one metric. */
export type Standing = number | 'agent_error' | 'judge_error' | 'missing' | 'exempt' | 'not_tracked'

/** The rule that no case vanishes: only an exemption takes a case out of a gated metric. */
export function standing(result: CaseResult, metric: string, isGated: boolean): Standing {
  if (result.status === 'agent_error') return 'agent_error'
  const outcome = Object.hasOwn(result.scores, metric) ? result.scores[metric] : undefined
  if (!outcome && result.judgeError !== undefined) return 'judge_error'
  if (!outcome) return isGated || result.status === 'failed' ? 'missing' : 'not_tracked'
  return outcome.status === 'scored' ? outcome.value : outcome.status
}

export function isGated(plan: AreaPlan, metric: string): boolean {
  return Object.hasOwn(plan.thresholds, metric)
}

/** The results of one variant: by default the first, which is the gated one. */
export function resultsOf({ plan, results }: AreaRun, variant: string | undefined = plan.variants?.[0]): CaseResult[] {
  return plan.variants ? results.filter((result) => result.variant === variant) : results
}

/** Counts the results rather than trusting a summary, since a saved `cases.jsonl` may have been cut short. */
export function hasEveryCase(run: AreaRun): boolean {
  return resultsOf(run).length === run.plan.cases * run.plan.repeats
}

/** The gated metrics in the order of `thresholds`, then the tracked ones by name. */
export function metricNames({ plan, results }: AreaRun): string[] {
  const recorded = new Set<string>()
  for (const result of results) for (const metric in result.scores) recorded.add(metric)
  return unique([...Object.keys(plan.thresholds), ...[...recorded].sort()])
}

/** The cases that count under `metric`. */
export function scoreCases(run: AreaRun, metric: string, variant?: string): CaseScore[] {
  const gated = isGated(run.plan, metric)
  const cases = new Map<string, CaseScore>()
  for (const result of resultsOf(run, variant)) {
    const counted = standing(result, metric, gated)
    if (counted === 'exempt' || counted === 'not_tracked') continue
    const { id, group, fingerprint } = result
    let score = cases.get(id)
    if (!score) {
      score = { id, group, fingerprint, results: [], value: 0, best: 0, agentErrors: 0, judgeErrors: 0, missing: 0 }
      cases.set(id, score)
    }
    score.results.push(result)
    if (counted === 'agent_error') score.agentErrors++
    else if (counted === 'judge_error') score.judgeErrors++
    else if (counted === 'missing') score.missing++
    else score.value += counted
  }
  for (const score of cases.values()) {
    score.best = (score.value + score.judgeErrors) / score.results.length
    score.value /= score.results.length
  }
  return [...cases.values()]
}

/** Cases that share a `group` form one unit; any other case is a unit by itself. */
export function unitsOf<Case extends { group?: string }>(cases: readonly Case[]): Case[][] {
  return [...groupBy(cases, (item): unknown => item.group ?? item).values()]
}

export function unitValues<Case extends { group?: string }>(
  cases: readonly Case[],
  pick: (score: Case) => number,
): number[] {
  if (cases.every((item) => item.group === undefined)) return cases.map(pick)
  return unitsOf(cases).map((unit) => mean(unit.map(pick)))
}
