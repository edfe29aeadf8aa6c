import { groupBy, mean, sum, unique } from '../core/collections.js'
import { saddlepointTail } from './dirichlet-tail.js'
import { seededRandom } from './random.js'
import { edgeOf, rootOf } from './search.js'

/** The share of runs in which a well-planned suite passes. */
export const SUITE_PASS_RATE = 0.95

const RUNS = { least: 200, most: 5000, unitDraws: 2e7 }
// Scores this close are drawn as one value, which keeps each simulated bound cheap.
const BINS = 50
const NOT_COUNTED = BINS + 1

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

/**
 * Seeded runs of an agent as good as observed or, when `cautious`, of one whose observed run may have been lucky.
 * An area's metrics share their draws, so they fail together.
 */
export function simulateRuns(suite: readonly ObservedMetric[], { cautious = false } = {}): SimulatedRuns {
  const areas = unique(suite.map((metric) => metric.area))
  const draws = sum(suite.map((metric) => metric.units ?? metric.scores.length))
  const runs = Math.max(RUNS.least, Math.min(RUNS.most, Math.floor(RUNS.unitDraws / draws)))
  return suite.map((metric) => simulateBounds(metric, runs, areas.indexOf(metric.area), cautious))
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

function simulateBounds(metric: ObservedMetric, runs: number, seed: number, cautious: boolean): Float64Array {
  const { scores, units = scores.length, confidence } = metric
  const observed = cautious ? [...scores, 0] : scores
  const counted = observed.filter((score) => score !== undefined)
  const bins = [...groupBy(counted, binOf)].sort(([a], [b]) => a - b).map(([bin, all]) => ({ bin, value: mean(all) }))
  // A cautious draw goes back into the urn with a copy (Pólya), which adds the uncertainty of the observed run.
  const urn = new Uint8Array(observed.length + units)
  urn.set(observed.map(binOf))
  const random = seededRandom(seed)
  return Float64Array.from({ length: runs }, () => {
    const counts = new Uint32Array(NOT_COUNTED + 1)
    for (let size = observed.length; size < urn.length; size++) {
      const bin = urn[Math.floor(random() * (cautious ? size : observed.length))] as number
      urn[size] = bin
      counts[bin] = (counts[bin] as number) + 1
    }
    const drawn = bins.map(({ bin, value }) => ({ value, count: counts[bin] as number }))
    const levels = [{ value: 0, count: 1 }, ...drawn.filter(({ count }) => count > 0)]
    return rootOf((m) => Math.log(saddlepointTail(levels, m) / (1 - confidence)), 0, levels.at(-1)?.value ?? 0)
  })
}

function binOf(score: number | undefined): number {
  return score === undefined ? NOT_COUNTED : Math.round(score * BINS)
}
