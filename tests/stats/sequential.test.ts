import fc from 'fast-check'
import { expect, test } from 'vitest'
import { coin, SYNTHETIC } from '../../checks/stats/populations.js'
import { earlyStopping } from '../../checks/stats/simulate.js'
import { anytimeBounds, SequentialTest } from '../../src/stats/sequential.js'

function decide(threshold, worst, best = worst) {
  const sequential = new SequentialTest(threshold, 0.025)
  for (const [unit, value] of worst.entries()) sequential.add(value, best[unit])
  return sequential.decision
}

test.each([
  [0.9, 200],
  [0.95, 100],
  [0.6, 100],
])('1,000 cases at a rate of %f take at most %i calls, with those in flight', (rate, limit) => {
  const { calls, passes } = earlyStopping(coin(rate), 0.8, 1000, 500)
  expect(calls).toBeLessThanOrEqual(limit)
  expect(passes).toBeCloseTo(Number(rate > 0.8), 1)
})

test.each([coin(0.8), SYNTHETIC.at(-1)])(
  'errs in under 5% of runs with the threshold at the mean: $name',
  (population) => {
    const { passes, fails } = earlyStopping(population, population.mean, 700, 1500)
    expect(passes).toBeLessThanOrEqual(0.05)
    expect(fails).toBeLessThanOrEqual(0.05)
  },
)

test('a decision stands, and judge errors make none', () => {
  const [ones, zeros] = [Array(200).fill(1), Array(200).fill(0)]
  expect(decide(0.8, [...ones, ...zeros])).toBe('pass')
  expect(decide(0.8, [...zeros, ...ones])).toBe('fail')
  expect(decide(0.8, zeros, ones)).toBeUndefined()
  expect([decide(0, [0]), decide(1, ones), decide(1, [1, 0.99])]).toEqual(['pass', undefined, 'fail'])
})

test('the interval agrees with the decision, even when the scores change course', () => {
  const stretch = fc.tuple(fc.constantFrom(0, 0.3, 0.9, 1), fc.integer({ min: 1, max: 60 }))
  const property = fc.property(
    fc.array(stretch, { maxLength: 5 }),
    fc.integer({ min: 1, max: 99 }),
    (stretches, percent) => {
      const scores = stretches.flatMap(([value, length]) => Array(length).fill(value))
      const threshold = percent / 100
      const { lower, upper } = anytimeBounds(scores, scores, 0.025)
      expect(lower).toBeLessThanOrEqual(upper)
      expect(decide(threshold, scores)).toBe(lower >= threshold ? 'pass' : upper < threshold ? 'fail' : undefined)
    },
  )
  fc.assert(property, { seed: 1, numRuns: 200 })
})
