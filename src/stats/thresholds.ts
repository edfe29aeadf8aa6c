import { groupBy, mean, sum, unique } from '../core/collections.js'
import { saddlepointTail } from './dirichlet-tail.js'
import { seededRandom } from './random.js'
import { edgeOf, rootOf } from './search.js'

/** The share of runs in which a well-planned suite passes. */
export const SUITE_PASS_RATE = 0.95

const RUNS = { least: 200, most: 5000, unitDraws: 2e7 }
// Scores this close are drawn as one value, which keeps each simulated bound cheap.
const BINS = 50

export interface ObservedMetric {
  area: string
  /** One for each unit, in one order for all metrics of the area. Undefined where the metric does not apply. */
  scores: readonly (number | undefined)[]
  /** The units in a full run, when `scores` is from a shorter one. */
  units?: number
  confidence: number
}

/** For each metric, its lower bound in each simulated run. */
export type SimulatedRuns = Float64Array[]

/** Seeded runs of an agent as good as observed. An area's metrics share their draws, so they fail together. */
export function simulateRuns(suite: readonly ObservedMetric[]): SimulatedRuns {
  const areas = unique(suite.map((metric) => metric.area))
  const draws = sum(suite.map((metric) => metric.units ?? metric.scores.length))
  const runs = Math.max(RUNS.least, Math.min(RUNS.most, Math.floor(RUNS.unitDraws / draws)))
  return suite.map((metric) => simulateBounds(metric, runs, areas.indexOf(metric.area)))
}

/** The share of runs in which every metric clears its threshold. */
export function suitePassRate(simulated: SimulatedRuns, thresholds: readonly number[]): number {
  const clears = (bounds: Float64Array, metric: number, run: number): boolean =>
    (bounds[run] as number) >= (thresholds[metric] as number)
  const passed = Array.from(simulated[0] ?? [], (_, run) => simulated.every((bounds, m) => clears(bounds, m, run)))
  return mean(passed.map(Number))
}

/** The highest thresholds, to two places, at which the whole suite passes 95% of runs, with the risk shared evenly. */
export function suggestThresholds(simulated: SimulatedRuns): number[] {
  const ranked = simulated.map((bounds) => bounds.toSorted())
  const runs = ranked[0]?.length ?? 0
  const thresholdsAt = (rank: number): number[] =>
    ranked.map((bounds) => Math.floor((bounds[Math.floor(rank)] as number) * 100) / 100)
  // Three standard errors of the simulation itself, so that its luck does not raise a threshold.
  const target = SUITE_PASS_RATE + 3 * Math.sqrt((SUITE_PASS_RATE * (1 - SUITE_PASS_RATE)) / runs)
  return thresholdsAt(edgeOf((rank) => suitePassRate(simulated, thresholdsAt(rank)) >= target, 0, runs, 0.5))
}

function simulateBounds(
  { scores, units = scores.length, confidence }: ObservedMetric,
  runs: number,
  seed: number,
): Float64Array {
  const binOf = (score: number): number => Math.round(score * BINS)
  const counted = scores.filter((score) => score !== undefined)
  const bins = [...groupBy(counted, binOf)].sort(([a], [b]) => a - b).map(([bin, all]) => ({ bin, value: mean(all) }))
  const binOfUnit = Uint8Array.from(scores, (score) => (score === undefined ? BINS + 1 : binOf(score)))
  const random = seededRandom(seed)
  return Float64Array.from({ length: runs }, () => {
    const counts = new Uint32Array(BINS + 2)
    for (let draw = 0; draw < units; draw++)
      (counts[binOfUnit[Math.floor(random() * scores.length)] as number] as number)++
    const drawn = bins.map(({ bin, value }) => ({ value, count: counts[bin] as number }))
    const levels = [{ value: 0, count: 1 }, ...drawn.filter(({ count }) => count > 0)]
    return rootOf((m) => Math.log(saddlepointTail(levels, m) / (1 - confidence)), 0, levels.at(-1)?.value ?? 0)
  })
}
