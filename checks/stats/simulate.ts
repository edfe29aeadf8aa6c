import { meanBounds } from '../../src/stats/bound.js'
import { type Random, seededRandom } from '../../src/stats/random.js'
import { EARLY_STOP_WINDOW, SequentialTest } from '../../src/stats/sequential.js'
import { compareSheets, gatedRegressions } from '../../src/summary/comparison/compare.js'
import { type ScoreSheet, SHEET_VERSION } from '../../src/summary/comparison/score-sheet.js'
import type { Population } from './populations.js'

const CONFIDENCE = 0.95
const SEED = 1

/** The shares of runs in which each bound was on the right side of the true mean. */
export function boundCoverage(population: Population, units: number, runs: number): { lower: number; upper: number } {
  const random = seededRandom(SEED)
  let [lower, upper] = [0, 0]
  for (let run = 0; run < runs; run++) {
    const scores = Array.from({ length: units }, () => population.draw(random))
    const bounds = meanBounds(scores, CONFIDENCE)
    if (bounds.lower <= population.mean) lower++
    if (bounds.upper >= population.mean) upper++
  }
  return { lower: lower / runs, upper: upper / runs }
}

/** The whole procedure: half of the error on early looks, half on the final bound. Counts a full window in flight. */
export function earlyStopping(
  population: Population,
  threshold: number,
  units: number,
  runs: number,
): { passes: number; fails: number; calls: number } {
  const random = seededRandom(SEED)
  const alpha = (1 - CONFIDENCE) / 2
  let [passes, fails, calls] = [0, 0, 0]
  for (let run = 0; run < runs; run++) {
    const test = new SequentialTest(threshold, alpha)
    const scores: number[] = []
    while (scores.length < units && !test.decision) {
      const score = population.draw(random)
      scores.push(score)
      test.add(score, score)
    }
    const final = test.decision ? undefined : meanBounds(scores, 1 - alpha)
    if (final ? final.lower >= threshold : test.decision === 'pass') passes++
    if (final ? final.upper < threshold : test.decision === 'fail') fails++
    calls += Math.min(units, scores.length + EARLY_STOP_WINDOW)
  }
  return { passes: passes / runs, fails: fails / runs, calls: calls / runs }
}

/** Two versions of an agent. `draw` gives one unit's cases, each as its score before and after. */
export interface Edit {
  name: string
  /** The true change in the mean over units. */
  delta: number
  draw(random: Random): [before: number, after: number][]
}

export const unchanged = ({ name, draw }: Population): Edit => ({
  name,
  delta: 0,
  draw: (random) => [[draw(random), draw(random)]],
})

/** The shares of suites that went red, and of intervals that held the true change. Each metric is its own area. */
export function comparisons(
  edit: Edit,
  units: number,
  metrics: number,
  runs: number,
): { red: number; covered: number } {
  const random = seededRandom(SEED)
  let [red, covered] = [0, 0]
  for (let run = 0; run < runs; run++) {
    const areas = Array.from({ length: metrics }, () => Array.from({ length: units }, () => edit.draw(random)))
    const comparison = compareSheets(sheetOf(areas, 0), sheetOf(areas, 1), CONFIDENCE)
    if (gatedRegressions(comparison).length > 0) red++
    covered += comparison.changes.filter(({ lower, upper }) => lower <= edit.delta && edit.delta <= upper).length
  }
  return { red: red / runs, covered: covered / runs / metrics }
}

function sheetOf(areas: [number, number][][][], side: 0 | 1): ScoreSheet {
  return {
    version: SHEET_VERSION,
    areas: areas.map((units, area) => ({
      name: String(area),
      repeats: 1,
      judges: [],
      gated: ['score'],
      cases: units.flatMap((cases, unit) =>
        cases.map((pair, turn) => ({
          id: `${unit}.${turn}`,
          fingerprint: '',
          group: cases.length > 1 ? String(unit) : undefined,
          scores: { score: pair[side] },
        })),
      ),
    })),
  }
}
