import type { AreaPlan } from '../core/area.js'
import { groupBy } from '../core/collections.js'
import type { CaseResult } from '../core/record.js'
import { isMiss } from './analysis/marks.js'
import { type CaseScore, standing } from './case-scores.js'
import type { Flip } from './comparison/compare.js'
import { type BoundsOf, estimate } from './estimate.js'
import type { MetricSummary, Slice, WorstCase } from './summary.js'

const WORST_KEPT = 5
/** Tags may be made from data, so there can be as many as cases. */
const MAX_SLICES_OF_A_KIND = 30

const SLICERS: Record<Slice['by'], (result: CaseResult) => string[] | undefined> = {
  tag: ({ tags }) => tags,
  category: ({ expects }) => (expects?.categories?.length === 0 ? ['no question'] : expects?.categories),
  verdict: ({ expects }) => expects?.verdict && [expects.verdict],
}

/** Between equals, those that fell from the baseline come first: they are the ones that the last change broke. */
export function worstCases(cases: CaseScore[], metric: string, flipped: Flip[] = []): WorstCase[] {
  const before = new Map(flipped.filter((flip) => flip.after < flip.before).map((flip) => [flip.id, flip.before]))
  return cases
    .filter(({ value }) => value < 1)
    .sort((a, b) => a.value - b.value || (before.get(b.id) ?? 0) - (before.get(a.id) ?? 0) || (a.id < b.id ? -1 : 1))
    .slice(0, WORST_KEPT)
    .map(({ id, value, results }) => {
      const [worst] = results.toSorted((a, b) => valueOfCall(a, metric) - valueOfCall(b, metric)) as [CaseResult]
      return {
        id,
        value,
        before: before.get(id),
        reason: reasonFor(worst, metric),
        preview: worst.preview,
        origin: worst.origin,
      }
    })
}

export function slices(cases: CaseScore[], boundsOf: BoundsOf): Slice[] {
  return Object.entries(SLICERS).flatMap(([by, namesOf]) => {
    const memberships: { name: string; score: CaseScore }[] = []
    for (const score of cases) {
      const names = namesOf(score.results[0] as CaseResult)
      if (names) for (const name of new Set(names)) memberships.push({ name, score })
    }
    return [...groupBy(memberships, ({ name }) => name)]
      .sort(([leftName, left], [rightName, right]) => right.length - left.length || (leftName < rightName ? -1 : 1))
      .slice(0, MAX_SLICES_OF_A_KIND)
      .map(([name, members]): Slice => {
        const scores = members.map(({ score }) => score)
        return { by: by as Slice['by'], name, ...estimate(scores, boundsOf) }
      })
  })
}

export function confusion(cases: CaseScore[], metric: string): MetricSummary['confusion'] {
  const pairs: { expected: string; actual: string }[] = []
  for (const { results } of cases) {
    for (const { scores } of results) {
      const outcome = scores[metric]
      if (outcome?.status === 'scored' && outcome.labels) pairs.push(outcome.labels)
    }
  }
  if (pairs.length === 0) return undefined
  const sortedGroups = (of: typeof pairs, side: 'expected' | 'actual'): [string, typeof pairs][] =>
    [...groupBy(of, (pair) => pair[side])].sort(([a], [b]) => (a < b ? -1 : 1))
  return Object.fromEntries(
    sortedGroups(pairs, 'expected').map(([expected, row]) => [
      expected,
      Object.fromEntries(sortedGroups(row, 'actual').map(([actual, calls]) => [actual, calls.length])),
    ]),
  )
}

export function consistency(cases: CaseScore[], metric: string, plan: AreaPlan): MetricSummary['consistency'] {
  if (plan.repeats === 1 || cases.length === 0) return undefined
  let steady = 0
  const flaky: string[] = []
  for (const { id, results, judgeErrors } of cases) {
    const passes = results.filter((result) => !isMiss(plan, metric, valueOfCall(result, metric))).length
    if (passes === results.length) steady++
    // A repeat that the judge failed on is no sign that the agent is flaky.
    else if (passes > 0 && passes + judgeErrors < results.length) flaky.push(id)
  }
  return { passEveryRepeat: steady / cases.length, flaky: flaky.sort() }
}

function valueOfCall(result: CaseResult, metric: string): number {
  const counted = standing(result, metric, true)
  return typeof counted === 'number' ? counted : 0
}

function reasonFor(result: CaseResult, metric: string): string {
  switch (standing(result, metric, true)) {
    case 'agent_error':
      return `agent error: ${result.error}`
    case 'judge_error':
      return `judge error: ${result.scores[metric]?.reason ?? result.judgeError}`
    case 'missing':
      return result.error ? `no score, because the body threw: ${result.error}` : 'the body recorded no score'
    default:
      return result.scores[metric]?.reason ?? ''
  }
}
