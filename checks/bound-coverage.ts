// How often each 95% bound is on the wrong side of the true mean. Usage: npx tsx checks/bound-coverage.ts <data folder>
import { renderTable } from '../src/report/table.js'
import { realPopulations, SYNTHETIC } from './stats/populations.js'
import { boundCoverage } from './stats/simulate.js'
import { atMost, dataDirArgument } from './stats/verdict.js'

const RUNS = 10_000
const SIZES = [5, 15, 50, 200]

const rows = [...SYNTHETIC, ...realPopulations(dataDirArgument())].map((population) => [
  population.name,
  ...SIZES.map((units) => {
    const { lower, upper } = boundCoverage(population, units, RUNS)
    return `${atMost(1 - lower, 0.05, RUNS)} / ${atMost(1 - upper, 0.05, RUNS)}`
  }),
])
console.log(`Lower bound too high / upper bound too low, in ${RUNS} runs (limit 5% each)`)
console.log(renderTable(rows, { header: ['scores', ...SIZES.map((units) => `n = ${units}`)] }))
