import type { AreaPlan, AreaRun } from '../core/area.js'
import { groupBy } from '../core/collections.js'
import { didYouMean, plural } from '../core/text.js'
import { isPlanOf } from '../datasets/areas.js'
import { lowerBound } from '../stats/bound.js'
import { unitsForPerfectPass } from '../stats/sample-size.js'
import { resultsOf } from './case-scores.js'
import type { MetricSummary } from './summary.js'

const LARGE_GROUP_SHARE = 0.1

/** Rows of mixed datasets that none of the suite's areas takes. Meaningful only when `plans` is the whole suite. */
export function untakenRows(plans: readonly AreaPlan[]): string[] {
  return [...groupBy(plans, ({ dataset }) => dataset.name)].flatMap(([dataset, takers]) => {
    const names = takers.map(({ name }) => name)
    const isTaken = (area: string): boolean => area !== '' && takers.some((plan) => isPlanOf(plan, area))
    return Object.entries(takers[0]?.dataset.rowsByArea ?? {})
      .filter(([area]) => !isTaken(area))
      .map(([area, rows]) => {
        const which = area === '' ? 'with no "area".' : `with the area "${area}".${didYouMean(area, names)}`
        return `${dataset}: no area took ${plural(rows, 'row')} ${which}`
      })
  })
}

/** What a reader of a fully run area's numbers should know. */
export function areaWarnings(run: AreaRun, metrics: MetricSummary[], confidence: number): string[] {
  const { name, dataset } = run.plan
  const drafts = dataset.drafts ? [`${plural(dataset.drafts, 'draft')} left out until \`evalbound review\`.`] : []
  const unreachable = metrics.flatMap(({ metric, n, threshold, verdict }) =>
    threshold === null || n === 0 || verdict === 'pass' ? [] : outOfReach(metric, n, threshold, confidence),
  )
  return [...unreachable, ...largeGroup(run), ...drafts].map((warning) => `${name}: ${warning}`)
}

/** A warning when `n` units are too few for the threshold. */
export function outOfReach(metric: string, n: number, threshold: number, confidence: number): string[] {
  const needed = unitsForPerfectPass(threshold, confidence)
  if (n >= needed) return []
  const proved = lowerBound(new Array(n).fill(1), confidence).toFixed(2)
  const remedy = Number.isFinite(needed) ? `It takes at least ${needed}; see \`evalbound plan\`.` : 'No sample can.'
  return [
    `even perfect scores could not pass ${metric}: ${n} of ${n} proves only ${proved}, not ${threshold}. ${remedy}`,
  ]
}

function largeGroup(run: AreaRun): string[] {
  if (run.plan.units === run.plan.cases) return []
  const grouped = resultsOf(run).filter(({ group, repeat }) => group !== undefined && repeat === 0)
  const [group, members = []] =
    [...groupBy(grouped, ({ group }) => group)].sort(([, a], [, b]) => b.length - a.length)[0] ?? []
  if (members.length < 2 || members.length <= LARGE_GROUP_SHARE * run.plan.cases) return []
  const holds = `the group "${group}" holds ${members.length} of ${run.plan.cases} cases, over a tenth, and counts as one unit.`
  return [`${holds} A group is a shared source, such as one conversation; topics go in \`tags\`.`]
}
