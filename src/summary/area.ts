import type { AreaRun } from '../core/area.js'
import { groupBy, unique } from '../core/collections.js'
import { plural } from '../core/text.js'
import { anytimeBounds } from '../stats/sequential.js'
import { analyseErrors } from './analysis/index.js'
import { metricNames, resultsOf } from './case-scores.js'
import { type Comparison, findChange } from './comparison/compare.js'
import { checkBudgets, summariseCosts } from './costs/index.js'
import { EarlyEvidence, halfAlpha } from './early-evidence.js'
import { fixedSampleBounds } from './estimate.js'
import { type Footing, summariseMetric } from './metric.js'
import type { AreaSummary, MetricSummary } from './summary.js'
import { summariseVariants } from './variants.js'
import { areaWarnings } from './warnings.js'

/** An area as the reporter found it. */
export interface ReportedArea extends AreaRun {
  /** The cases that `stopEarly` spared, and the number of units that had decided the area. */
  spared?: { cases: number; decidedAt: number }
}

export interface AreaFindings {
  area: AreaSummary
  metrics: MetricSummary[]
  problems: string[]
  warnings: string[]
}

export function summariseArea(run: ReportedArea, confidence: number, baseline: Comparison | undefined): AreaFindings {
  const { plan } = run
  const results = resultsOf(run)
  const casesRun = results.length / plan.repeats
  const state = stateOf(run, casesRun)
  const footing = footingOf(run, state, confidence)
  const metrics =
    state === 'not_run'
      ? []
      : metricNames(run).map((metric) => summariseMetric(footing, metric, findChange(baseline, plan.name, metric)))
  const costs = summariseCosts(run)
  const judges = unique(run.results.map(({ judge }) => judge)).filter(Boolean)
  const area: AreaSummary = {
    ...plan,
    judge: judges.sort().join(' + ') || plan.judge,
    state,
    casesRun,
    reused: run.results.filter(({ reused }) => reused).length,
    staleReferences: unique(results.filter(({ staleReference }) => staleReference).map(({ id }) => id)),
    costs,
    analysis: analyseErrors(run, confidence),
    variantResults: state === 'not_run' ? undefined : summariseVariants(run, confidence),
  }
  const isDecided = !footing.isPartial
  return {
    area,
    metrics,
    problems: [...agentProblems(run, metrics), ...(isDecided ? checkBudgets(plan, costs) : [])],
    warnings: isDecided ? areaWarnings(run, metrics, footing.confidence) : [],
  }
}

function stateOf({ plan, spared }: ReportedArea, casesRun: number): AreaSummary['state'] {
  if (casesRun === 0) return 'not_run'
  if (casesRun === plan.cases) return 'complete'
  return casesRun + (spared?.cases ?? 0) === plan.cases ? 'stopped' : 'partial'
}

function footingOf(run: ReportedArea, state: AreaSummary['state'], confidence: number): Footing {
  const { plan, spared } = run
  const alpha = halfAlpha(confidence)
  if (state !== 'stopped' || !spared) {
    const final = plan.stopEarly ? 1 - alpha : confidence
    return { run, isPartial: state !== 'complete', confidence: final, boundsOf: fixedSampleBounds(final) }
  }
  // Cases in flight at the stop, and must-pass ones, are not part of the random sample that the test saw.
  const results = run.results
    .filter(({ rank = 0 }) => rank < spared.decidedAt)
    .sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0))
  const evidence = new EarlyEvidence(plan, confidence)
  for (const unit of groupBy(results, ({ rank }) => rank).values()) evidence.add(unit)
  const boundsOf: Footing['boundsOf'] = (worst, best) => anytimeBounds(worst, best, alpha)
  return { run: { plan, results }, isPartial: false, confidence, boundsOf, evidence }
}

/** Agent errors lower the metrics. These are the cases in which that alone would let the build pass. */
function agentProblems(run: AreaRun, metrics: MetricSummary[]): string[] {
  const results = resultsOf(run)
  const errors = results.filter(({ status }) => status === 'agent_error')
  const [first] = errors
  if (!first) return []
  const cause = `The first error, in "${first.id}": ${first.error}`
  if (errors.length === results.length) return [`${run.plan.name}: the agent gave no successful reply. ${cause}`]
  if (metrics.length > 0) return []
  const calls = plural(errors.length, 'call')
  return [
    `${run.plan.name}: the agent failed in ${calls}, so their assertions did not run and no metric counts them. ${cause}`,
  ]
}
