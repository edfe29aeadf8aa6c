// Error rates and savings of stopEarly. Usage: npx tsx checks/early-stopping.ts <data folder>
import { renderTable } from '../src/report/table.js'
import { coin, realPopulations, SYNTHETIC } from './stats/populations.js'
import { earlyStopping } from './stats/simulate.js'
import { atMost, checked, dataDirArgument, percent } from './stats/verdict.js'

const RUNS = 10_000
const SIZES = [100, 1000]
const CALL_TARGETS = [
  [0.95, 100],
  [0.9, 200],
  [0.85, 1000],
  [0.7, 1000],
  [0.6, 100],
] as const

const real = realPopulations(dataDirArgument())

const errors = [coin(0.8), ...SYNTHETIC, ...real].map((population) => [
  population.name,
  ...SIZES.map((units) => {
    const { passes, fails } = earlyStopping(population, population.mean, units, RUNS)
    return `${atMost(passes, 0.05, RUNS)} / ${atMost(fails, 0.05, RUNS)}`
  }),
])
console.log(`False passes / false fails with the threshold at the true mean, in ${RUNS} runs (limit 5% each)`)
console.log(renderTable(errors, { header: ['scores', ...SIZES.map((units) => `${units} units`)] }))

const savings = [
  ...CALL_TARGETS.map(([rate, target]) => ({ population: coin(rate), threshold: 0.8, target })),
  ...real.map((population) => ({ population, threshold: population.mean - 0.1, target: 1000 })),
].map(({ population, threshold, target }) => {
  const { passes, calls } = earlyStopping(population, threshold, 1000, RUNS)
  return [population.name, threshold.toFixed(2), percent(passes), checked(calls.toFixed(0), calls <= target)]
})
console.log('\nMean agent calls for 1,000 cases, with a full window in flight at the stop')
console.log(renderTable(savings, { header: ['scores', 'threshold', 'passes', 'calls'] }))
