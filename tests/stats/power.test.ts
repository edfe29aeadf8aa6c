import { expect, test } from 'vitest'
import { coin, SYNTHETIC } from '../../checks/stats/populations.js'
import { mean } from '../../src/core/collections.js'
import { lowerBound } from '../../src/stats/bound.js'
import { changeVerdict } from '../../src/stats/paired.js'
import { detectableFall, highestThreshold, passChance, unitsToPass, unitsToPassLike } from '../../src/stats/power.js'
import { seededRandom } from '../../src/stats/random.js'
import { simulateRuns, suggestThresholds } from '../../src/stats/thresholds.js'

const share = (runs, holds) => mean(Array.from({ length: runs }, () => Number(holds())))
const sample = (population, units, random) => Array.from({ length: units }, () => population.draw(random))
const ninety = Array.from({ length: 60 }, (_, unit) => Number(unit >= 6))

test('a 0.9 agent on 60 cases clears 0.8 in 61% of runs, as the real gate does', () => {
  const random = seededRandom(1)
  expect(passChance(60, 0.9, 0.8, 0.95)).toBeCloseTo(0.61, 2)
  expect(share(1500, () => lowerBound(sample(coin(0.9), 60, random), 0.95) >= 0.8)).toBeCloseTo(0.61, 1)
})

test.each([
  [0.9, 0.8],
  [0.99, 0.95],
  [1, 0.8],
  [0.3, 0.1],
])('the cases needed by a %f agent for %f are the first size that stays enough', (quality, threshold) => {
  const units = unitsToPass(quality, threshold, 0.95, 0.95)
  expect(passChance(units - 1, quality, threshold, 0.95)).toBeLessThan(0.95)
  const later = Array.from({ length: 300 }, (_, more) => passChance(units + more, quality, threshold, 0.95))
  expect(Math.min(...later)).toBeGreaterThanOrEqual(0.95)
})

test('the size for graded scores passes about 95% of runs', () => {
  const [population, random] = [SYNTHETIC.at(-1), seededRandom(1)]
  const units = unitsToPassLike(sample(population, 5000, random), 0.8, 0.95, 0.95)
  const rate = share(1000, () => lowerBound(sample(population, units, random), 0.95) >= 0.8)
  expect(Math.abs(rate - 0.95)).toBeLessThan(0.025)
})

test('suggested thresholds pass the whole suite, and are within 0.03 of the highest that do', () => {
  const suite = (areas) => areas.map((area) => ({ area, scores: ninety, confidence: 0.95 }))
  const apart = suggestThresholds(simulateRuns(suite([...'abcdef'])))
  expect(apart.reduce((rate, threshold) => rate * passChance(60, 0.9, threshold, 0.95), 1)).toBeGreaterThanOrEqual(0.95)
  expect(Math.min(...apart)).toBeGreaterThan(highestThreshold(60, 0.9, 0.95 ** (1 / 6), 0.95) - 0.03)
  // Metrics that fail together cost no more than one.
  expect(suggestThresholds(simulateRuns(suite([...'aaa'])))).toEqual(
    Array(3).fill(highestThreshold(60, 0.9, 0.95, 0.95)),
  )
})

test.each([60, 400])('the detectable fall at n = %i is caught about 80% of the time', (units) => {
  const random = seededRandom(1)
  const after = coin(0.9 - detectableFall(units, 0.9, 0.09, 0.01))
  const differences = () => sample(after, units, random).map((score) => score - coin(0.9).draw(random))
  expect(share(500, () => changeVerdict(differences(), 0.01) === 'regressed')).toBeCloseTo(0.8, 1)
})

test('a cautious threshold allows for a perfect run having been luck', () => {
  const perfect = [{ area: 'a', scores: Array(60).fill(1), confidence: 0.95 }]
  const [plain, cautious] = [false, true].map((cautious) => suggestThresholds(simulateRuns(perfect, { cautious }))[0])
  expect(passChance(60, 0.98, plain, 0.95)).toBeLessThan(0.5)
  expect(passChance(60, 0.98, cautious, 0.95)).toBeGreaterThan(0.95)
})
