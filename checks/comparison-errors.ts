// False alarms, power and interval coverage of the comparison. Usage: npx tsx checks/comparison-errors.ts <data folder>
import { groupBy, mean } from '../src/core/collections.js'
import { renderTable } from '../src/report/table.js'
import { coin, pick, readScoreTables, type ScoreTable, SYNTHETIC } from './stats/populations.js'
import { comparisons, type Edit, unchanged } from './stats/simulate.js'
import { atMost, dataDirArgument, percent } from './stats/verdict.js'

const RUNS = 2000
const SIZES = [15, 60, 200]
const { evouna, faithfulness, tau } = readScoreTables(dataDirArgument())

/** An unchanged stochastic agent: on each run, each unit gets the scores of one of its systems or trials. */
function rerun(name: string, units: ScoreTable[]): Edit {
  const columns = [...(units[0]?.[0]?.scores.keys() ?? [])]
  return {
    name,
    delta: 0,
    draw: (random) => {
      const [before, after] = [pick(columns, random), pick(columns, random)]
      return pick(units, random).map(({ scores }) => [scores[before] as number, scores[after] as number])
    },
  }
}

function swap(name: string, table: ScoreTable, from: number, to: number): Edit {
  const pairs = table.map(({ scores }): [number, number] => [scores[from] as number, scores[to] as number])
  return { name, delta: mean(pairs.map(([before, after]) => after - before)), draw: (random) => [pick(pairs, random)] }
}

const byCase = (table: ScoreTable): ScoreTable[] => table.map((row) => [row])
const nulls = [
  ...SYNTHETIC.filter((population) => population.mean > 0.4 && population.mean < 0.95).map(unchanged),
  rerun('EVOUNA', byCase(evouna)),
  rerun('MTRAG faithfulness', byCase(faithfulness)),
  rerun('MTRAG by conversation', [...groupBy(faithfulness, (row) => row.group).values()]),
  rerun('tau-bench', byCase(tau)),
]
const header = ['scores', ...SIZES.map((units) => `n = ${units}`)]
const alarms = nulls.map((edit) => {
  const red = (units: number, metrics: number): string =>
    atMost(comparisons(edit, units, metrics, RUNS).red, 0.005, RUNS)
  return [edit.name, ...SIZES.map((units) => red(units, 1)), red(60, 12)]
})
console.log(`Red builds of an unchanged agent, in ${RUNS} runs (limit 0.5%)`)
console.log(renderTable(alarms, { header: [...header, '12 metrics, n = 60'] }))

const edits: Edit[] = [
  { name: '0/1, 0.9 to 0.7', delta: -0.2, draw: (random) => [[coin(0.9).draw(random), coin(0.7).draw(random)]] },
  { name: '3% of cases break', delta: -0.03, draw: (random) => [[1, coin(0.97).draw(random)]] },
  swap('EVOUNA, GPT-4 to GPT-3.5', evouna, 3, 1),
  swap('MTRAG, GPT-4o to Llama', faithfulness, 0, 1),
]
const catches = edits.map((edit) => [
  `${edit.name} (${edit.delta.toFixed(2)})`,
  ...SIZES.map((units) => {
    const { red, covered } = comparisons(edit, units, 1, RUNS)
    return `${percent(red)} / ${atMost(1 - covered, 0.01, RUNS)}`
  }),
])
console.log('\nReal changes in one gated metric: called regressed / outside the interval (limit 1%)')
console.log(renderTable(catches, { header }))
