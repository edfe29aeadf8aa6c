// Whether the thresholds that `plan` suggests hold in later runs. Usage: npx tsx checks/plan-thresholds.ts <data folder>
import { mean } from '../src/core/collections.js'
import { renderTable } from '../src/report/table.js'
import { lowerBound } from '../src/stats/bound.js'
import { seededRandom } from '../src/stats/random.js'
import { SUITE_PASS_RATE, simulateRuns, suggestThresholds } from '../src/stats/thresholds.js'
import { pick, readScoreTables, type ScoreTable } from './stats/populations.js'
import { atMost, dataDirArgument, percent } from './stats/verdict.js'

const [SUITES, LATER_RUNS, METRICS, UNITS, CONFIDENCE] = [40, 100, 8, 60, 0.95]
const { evouna, faithfulness, tau } = readScoreTables(dataDirArgument())
const random = seededRandom(1)

const BASES = ['quality known', 'highest, from one run', 'suggested, from one run'] as const
type Basis = (typeof BASES)[number]

/** A suite keeps its cases. On each run, each case gets the score of one of its systems or trials. */
function trySuite(table: ScoreTable, basis: Basis): { red: number; threshold: number } {
  const areas = Array.from({ length: METRICS }, () => Array.from({ length: UNITS }, () => pick(table, random).scores))
  const run = (cases: number[][]): number[] => cases.map((scores) => pick(scores, random))
  const observed = areas.map((cases, area) => ({
    area: String(area),
    scores: basis === 'quality known' ? cases.flat() : run(cases),
    units: UNITS,
    confidence: CONFIDENCE,
  }))
  const thresholds = suggestThresholds(simulateRuns(observed, { cautious: basis === 'suggested, from one run' }))
  const isRed = (): boolean => areas.some((cases, area) => lowerBound(run(cases), CONFIDENCE) < (thresholds[area] ?? 0))
  return { red: mean(Array.from({ length: LATER_RUNS }, () => Number(isRed()))), threshold: mean(thresholds) }
}

const rows = Object.entries({
  'every case right 9 times in 10': [{ group: '', scores: [0, ...Array(9).fill(1)] }],
  EVOUNA: evouna,
  'MTRAG faithfulness': faithfulness,
  'tau-bench': tau,
}).map(([name, table]) => [
  name,
  ...BASES.map((basis) => {
    const suites = Array.from({ length: SUITES }, () => trySuite(table, basis))
    const red = mean(suites.map((suite) => suite.red))
    // Thresholds from one run carry that run's luck, so the suites, not the later runs, set the standard error.
    const trials = basis === 'quality known' ? SUITES * LATER_RUNS : SUITES
    const figure = basis === 'highest, from one run' ? percent(red) : atMost(red, 1 - SUITE_PASS_RATE, trials)
    return `${figure} at ${mean(suites.map((suite) => suite.threshold)).toFixed(2)}`
  }),
])
console.log(`Red builds and mean threshold: ${METRICS} gated metrics of ${UNITS} cases, ${SUITES} suites`)
console.log(renderTable(rows, { header: ['scores', ...BASES] }))
