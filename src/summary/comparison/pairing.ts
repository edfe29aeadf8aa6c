import { unique } from '../../core/collections.js'
import { plural, someOf } from '../../core/text.js'
import { unitValues } from '../case-scores.js'
import type { SheetArea, SheetCase } from './score-sheet.js'

const NAMES_SHOWN = 10
// Rises and falls within a group can cancel to a rounding error, which is no move.
const NO_MOVE = 1e-9

export interface ScorePair {
  id: string
  group?: string
  before: number
  after: number
}

export interface PairedMetric {
  area: string
  metric: string
  gated: boolean
  pairs: ScorePair[]
  /** After − before, one for each unit. */
  differences: number[]
  /** Cases left out because the judge failed on either side. */
  dropped: number
}

/** The metrics of one area that can be compared, and a note for everything that cannot. */
export function pairArea(before: SheetArea, after: SheetArea): { metrics: PairedMetric[]; notes: string[] } {
  const obstacle = obstacleBetween(before, after)
  if (obstacle) return { metrics: [], notes: [`${after.name}: not compared, because ${obstacle}.`] }

  const { cases, notes } = pairCases(before, after)
  const metrics: PairedMetric[] = []
  const [namesBefore, namesAfter] = [metricsOf(before), metricsOf(after)]
  for (const metric of cases.length > 0 ? unique([...namesAfter, ...namesBefore]) : []) {
    const place = `${after.name}, ${metric}`
    if (!namesBefore.has(metric) || !namesAfter.has(metric)) {
      notes.push(`${place}: ${namesAfter.has(metric) ? 'a new metric' : 'no longer scored'}, not compared.`)
      continue
    }
    const { pairs, dropped, oneSided } = pairScores(cases, metric)
    if (dropped.length > 0) notes.push(`${place}: ${listed(dropped, 'with a judge error')}`)
    if (oneSided.length > 0) notes.push(`${place}: ${listed(oneSided, 'exempt or unscored in one run only')}`)
    if (pairs.length === 0) continue
    const differences = unitValues(pairs, (pair) => pair.after - pair.before)
    metrics.push({
      area: after.name,
      metric,
      gated: after.gated.includes(metric),
      pairs,
      differences: differences.map((difference) => (Math.abs(difference) < NO_MOVE ? 0 : difference)),
      dropped: dropped.length,
    })
  }
  return { metrics, notes }
}

/** Why no case of the area can be compared, if that is so. */
export function obstacleBetween(before: SheetArea, after: SheetArea): string | undefined {
  // A mean of three tries and a single try are not interchangeable, which the test assumes.
  if (before.repeats !== after.repeats) return `repeats changed from ${before.repeats} to ${after.repeats}`
  // An agent that only crashes is never judged. That is a regression to report, not a different judge.
  const within = (some: string[], all: string[]): boolean => some.every((judge) => all.includes(judge))
  if (within(before.judges, after.judges) || within(after.judges, before.judges)) return undefined
  return `the judge changed from "${before.judges.join(', ')}" to "${after.judges.join(', ')}"`
}

function pairCases(before: SheetArea, after: SheetArea): { cases: [SheetCase, SheetCase][]; notes: string[] } {
  const unmatched = new Map(before.cases.map((earlier) => [earlier.id, earlier]))
  const cases: [SheetCase, SheetCase][] = []
  const added: string[] = []
  const edited: string[] = []
  for (const later of after.cases) {
    const earlier = unmatched.get(later.id)
    unmatched.delete(later.id)
    if (!earlier) added.push(later.id)
    else if (earlier.fingerprint !== later.fingerprint) edited.push(later.id)
    else cases.push([earlier, later])
  }
  const notes = Object.entries({ added, removed: [...unmatched.keys()], edited })
    .filter(([, ids]) => ids.length > 0)
    .map(([kind, ids]) => `${after.name}: ${listed(ids, kind)}`)
  return { cases, notes }
}

function pairScores(
  cases: readonly [SheetCase, SheetCase][],
  metric: string,
): { pairs: ScorePair[]; dropped: string[]; oneSided: string[] } {
  const scoreOf = ({ scores }: SheetCase): number | 'judge_error' | undefined =>
    Object.hasOwn(scores, metric) ? scores[metric] : undefined
  const pairs: ScorePair[] = []
  const dropped: string[] = []
  const oneSided: string[] = []
  for (const [earlier, later] of cases) {
    const [before, after] = [scoreOf(earlier), scoreOf(later)]
    if (before === 'judge_error' || after === 'judge_error') dropped.push(later.id)
    else if (before !== undefined && after !== undefined)
      pairs.push({ id: later.id, group: later.group, before, after })
    else if (before !== after) oneSided.push(later.id)
  }
  return { pairs, dropped, oneSided }
}

function metricsOf({ cases }: SheetArea): Set<string> {
  const names = new Set<string>()
  for (const { scores } of cases) for (const metric in scores) names.add(metric)
  return names
}

function listed(ids: readonly string[], kind: string): string {
  return `${plural(ids.length, 'case')} ${kind}, not compared: ${someOf(ids, NAMES_SHOWN)}`
}
