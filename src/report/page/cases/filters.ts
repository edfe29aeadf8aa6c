import { slices } from '../../../summary/breakdown.js'
import type { CaseScore } from '../../../summary/case-scores.js'
import type { Flip } from '../../../summary/comparison/compare.js'
import type { Slice, Summary } from '../../../summary/summary.js'
import type { Route } from '../route.js'
import type { Case, CaseIndex } from './case-index.js'

/** A narrowing that a click elsewhere in the report set up. It shows as a chip, and `keys` are what removing it clears. */
export interface Narrowing {
  label: string
  keys: (keyof Route)[]
  accepts: (item: Case) => boolean
}

export function sliceKey({ by, name }: Slice): string {
  return `${by}: ${name}`
}

export function narrowingsOf(route: Route, summary: Summary, index: CaseIndex): Narrowing[] {
  const { metric = '', slice, expected, actual, blame, moved, since } = route
  const narrowings: Narrowing[] = []
  if (slice !== undefined) {
    narrowings.push({ label: slice, keys: ['slice'], accepts: (item) => slicesOf(item).includes(slice) })
  }
  if (expected !== undefined) {
    const accepts = ({ calls }: Case): boolean =>
      calls.some(({ scores }) => {
        const outcome = scores[metric]
        return outcome?.status === 'scored' && outcome.labels?.expected === expected && outcome.labels.actual === actual
      })
    narrowings.push({ label: `expected ${expected}, got ${actual}`, keys: ['expected', 'actual'], accepts })
  }
  if (blame !== undefined) {
    const accepts = (item: Case): boolean =>
      index.findings(item).some(({ component, blamed }) => blamed && component === blame)
    narrowings.push({ label: `blamed on ${blame}`, keys: ['blame'], accepts })
  }
  if (moved !== undefined) {
    const flips = flipsOf(summary, route).filter(({ before, after }) => after < before === (moved === 'worse'))
    const ids = new Set(flips.map(({ id }) => id))
    const label = `${moved} than ${since === 'previous' ? 'the previous run' : 'the baseline'}`
    narrowings.push({ label, keys: ['moved', 'since'], accepts: ({ id }) => ids.has(id) })
  }
  return narrowings
}

export function flipsOf(summary: Summary, { area, metric, since }: Route): Flip[] {
  const comparison = since === 'previous' ? summary.previous : summary.baseline
  return comparison?.changes.find((change) => change.area === area && change.metric === metric)?.flipped ?? []
}

/** The summary's own slicing, applied to one case, so that the two cannot disagree. */
function slicesOf({ calls }: Case): string[] {
  const alone = { results: calls, value: 0, best: 0 } as Partial<CaseScore> as CaseScore
  return slices([alone], () => ({ lower: 0, upper: 1 })).map(sliceKey)
}
