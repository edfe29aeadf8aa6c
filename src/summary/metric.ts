import type { AreaRun } from '../core/area.js'
import { mean, sum } from '../core/collections.js'
import { didYouMean } from '../core/text.js'
import { confusion, consistency, slices, worstCases } from './breakdown.js'
import { type CaseScore, isGated, metricNames, resultsOf, scoreCases, standing } from './case-scores.js'
import { briefChange, type MetricChange } from './comparison/compare.js'
import type { EarlyEvidence } from './early-evidence.js'
import { type BoundsOf, estimate, fixedSampleBounds } from './estimate.js'
import { explainShortfall } from './explain.js'
import type { Estimate, MetricSummary } from './summary.js'

/** How an area's metrics are to be judged. */
export interface Footing {
  /** The results that count: in a stopped area, the units that decided it, in their random order. */
  run: AreaRun
  isPartial: boolean
  confidence: number
  boundsOf: BoundsOf
  /** Present when the area stopped early. */
  evidence?: EarlyEvidence
}

export function summariseMetric(
  footing: Footing,
  metric: string,
  sinceBaseline: MetricChange | undefined,
): MetricSummary {
  const { run, boundsOf, confidence } = footing
  const { plan } = run
  const threshold = isGated(plan, metric) ? (plan.thresholds[metric] as number) : null
  const cases = scoreCases(run, metric)
  const measured = estimate(isNeverRecorded(cases) ? [] : cases, boundsOf)
  const total = (count: 'agentErrors' | 'judgeErrors' | 'missing'): number => sum(cases.map((score) => score[count]))
  const caseMean = measured.n > 0 && measured.n < cases.length ? mean(cases.map(({ value }) => value)) : undefined
  return {
    area: plan.name,
    metric,
    ...measured,
    threshold,
    ...decide(footing, metric, threshold, cases, measured),
    cases: cases.length,
    caseMean: caseMean !== undefined && Math.abs(caseMean - (measured.mean ?? 0)) > 1e-9 ? caseMean : undefined,
    agentErrors: total('agentErrors'),
    judgeErrors: total('judgeErrors'),
    missing: total('missing'),
    exempt: resultsOf(run).filter((result) => standing(result, metric, true) === 'exempt').length,
    worst: measured.n > 0 ? worstCases(cases, metric, sinceBaseline?.flipped) : [],
    slices: measured.n > 0 ? slices(cases, fixedSampleBounds(confidence)) : [],
    confusion: confusion(cases, metric),
    consistency: consistency(cases, metric, plan),
    change: briefChange(sinceBaseline),
  }
}

/** Bodies ran to their end and none recorded the metric, so its zeros would say nothing about the agent. */
function isNeverRecorded(cases: CaseScore[]): boolean {
  return (
    cases.every(({ results, missing, agentErrors }) => missing + agentErrors === results.length) &&
    cases.some(({ results }) => results.some(({ status }) => status === 'graded'))
  )
}

function decide(
  { run, isPartial, evidence, confidence }: Footing,
  metric: string,
  threshold: number | null,
  cases: CaseScore[],
  { lower, upper }: Estimate,
): Pick<MetricSummary, 'verdict' | 'explanation'> {
  if (isPartial) return { verdict: 'partial' }
  if (threshold === null) return { verdict: 'tracked' }
  if (lower === null || upper === null) return { verdict: 'fail', explanation: explainNoScores(run, metric, cases) }
  if (cases.every(({ results, agentErrors }) => agentErrors === results.length)) {
    return { verdict: 'fail', explanation: 'The agent failed on every case. Mend it, then retry with EVAL_RESUME=1.' }
  }
  const byBounds = lower >= threshold ? 'pass' : upper < threshold ? 'fail' : 'inconclusive'
  const verdict = evidence ? (evidence.decision(metric) ?? 'fail') : byBounds
  if (verdict === 'pass') return { verdict }
  return { verdict, explanation: explainShortfall(cases, threshold, confidence, verdict === 'fail') }
}

function explainNoScores(run: AreaRun, metric: string, cases: CaseScore[]): string {
  if (cases.length === 0) return 'It has a threshold but no scores: every case is exempt.'
  const recorded = metricNames({ ...run, plan: { ...run.plan, thresholds: {} } })
  const hint = didYouMean(metric, recorded) || ` Recorded: ${recorded.join(', ') || 'nothing'}.`
  return `It has a threshold, but no case recorded a score under this name.${hint}`
}
