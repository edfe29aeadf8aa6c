import type { AreaRun } from '../../core/area.js'
import { mean } from '../../core/collections.js'
import { meanBounds } from '../../stats/bound.js'
import { componentOf } from '../../trace/tree.js'
import { resultsOf, unitValues } from '../case-scores.js'
import { blameCases, type FailingCase } from './blame.js'

const MAX_COMPONENTS = 20
const MAX_CASES = 50

export interface ComponentShare {
  name: string
  /** The failing cases in which it is blamed. */
  cases: number
  /** Of the failing cases, counting a group as one. A case can blame several, so shares may add up past 1. */
  share: number
  lower: number
  upper: number
}

export interface ErrorAnalysis {
  failing: number
  /** Failing cases in which no component is blamed. */
  unexplained: number
  /** Most blamed first, so the first is where to look, unless its `cases` is 0. */
  components: ComponentShare[]
  /** The first rows of the table. The CSV has them all. */
  cases: FailingCase[]
}

/** Which components the gated variant's failures come from. `undefined` when nothing failed or nothing was traced. */
export function analyseErrors(run: AreaRun, confidence: number): ErrorAnalysis | undefined {
  if (!resultsOf(run).some((result) => result.steps?.length)) return undefined
  const cases = blameCases(run)
  if (cases.length === 0) return undefined
  const components = rankComponents(run, cases)
    .slice(0, MAX_COMPONENTS)
    .map((name): ComponentShare => {
      const blame = (item: FailingCase): number => Number(blamedIn(item).includes(name))
      const units = unitValues(cases, blame)
      return { name, cases: cases.filter(blame).length, share: mean(units), ...meanBounds(units, confidence) }
    })
    .sort((a, b) => b.share - a.share)
  return {
    failing: cases.length,
    unexplained: cases.filter((item) => blamedIn(item).length === 0).length,
    components,
    cases: cases.slice(0, MAX_CASES),
  }
}

export function blamedIn({ findings }: FailingCase): string[] {
  return findings.filter((finding) => finding.blamed).map((finding) => finding.component)
}

/** Every component, by the cases that blame it. Between equals, the one that more often went wrong first leads. */
export function rankComponents(run: AreaRun, cases: FailingCase[]): string[] {
  const counts = new Map<string, { blamed: number; first: number }>()
  const countOf = (name: string): { blamed: number; first: number } => {
    const count = counts.get(name) ?? { blamed: 0, first: 0 }
    counts.set(name, count)
    return count
  }
  for (const { steps = [] } of resultsOf(run)) for (const { name } of steps) countOf(componentOf(name))
  for (const item of cases) {
    for (const [position, name] of blamedIn(item).entries()) {
      countOf(name).blamed++
      if (position === 0) countOf(name).first++
    }
  }
  return [...counts].sort(([, a], [, b]) => b.blamed - a.blamed || b.first - a.first).map(([name]) => name)
}
