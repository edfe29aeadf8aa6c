import fc from 'fast-check'
import { expect, test } from 'vitest'
import { coin, SYNTHETIC } from '../../checks/stats/populations.js'
import { comparisons, unchanged } from '../../checks/stats/simulate.js'
import { sum } from '../../src/core/collections.js'
import { chanceOfAtLeast } from '../../src/stats/binomial.js'
import { levelPerMetric, pairedChange } from '../../src/stats/paired.js'
import { signFlipTail } from '../../src/stats/sign-flip.js'

const flips = (down, up, still = 0) => [...Array(down).fill(-1), ...Array(up).fill(1), ...Array(still).fill(0)]

test('the sign-flip tail equals a count over every choice of signs', () => {
  const property = fc.property(fc.array(fc.integer({ min: -120, max: 120 }), { maxLength: 9 }), (others) => {
    const steps = [-120, ...others]
    const totals = steps.reduce((sums, step) => sums.flatMap((total) => [total + step, total - step]), [0])
    const exact = totals.filter((total) => total <= sum(steps)).length / totals.length
    expect(signFlipTail(steps.map((step) => step / 120))).toBeCloseTo(exact, 11)
  })
  fc.assert(property, { seed: 1 })
})

test.each([
  [12, 0],
  [3, 9],
  [50_500, 49_500],
])('%i falls and %i rises give the binomial tail', (down, up) => {
  expect(signFlipTail(flips(down, up, 5))).toBeCloseTo(chanceOfAtLeast(down, down + up, 0.5), 10)
})

test('the interval holds the change, holds 0 only for noise, and mirrors when the runs swap', () => {
  const difference = fc.oneof(
    fc.constantFrom(-1, 0, 0, 1),
    fc.integer({ min: -3000, max: 500 }).map((n) => n / 1e4),
  )
  const small = fc.integer({ min: -300, max: 50 }).map((n) => n / 1e4)
  const lists = fc.oneof(
    ...[difference, small].map((item) => fc.array(item, { minLength: 1, maxLength: 40, size: 'max' })),
  )
  const property = fc.property(lists, (differences) => {
    const { delta, lower, upper, verdict } = pairedChange(differences, 0.01)
    expect([lower <= delta, delta <= upper]).toEqual([true, true])
    expect(verdict).toBe(upper < 0 ? 'regressed' : lower > 0 ? 'improved' : 'noise')
    const swapped = pairedChange(
      differences.map((value) => -value),
      0.01,
    )
    expect(swapped.lower).toBeCloseTo(-upper, 9)
  })
  fc.assert(property, { seed: 1 })
})

test('on 0/1 scores the bound itself crosses zero where the test turns', () => {
  expect(pairedChange(flips(6, 0, 54), 0.01)).toMatchObject({
    verdict: 'noise',
    upper: expect.toSatisfy((x) => x > 1e-3),
  })
  expect(pairedChange(flips(7, 0, 53), 0.01)).toMatchObject({
    verdict: 'regressed',
    upper: expect.toSatisfy((x) => x < -1e-3),
  })
})

test('a sample in which nothing moved does not prove that nothing changed', () => {
  expect(pairedChange(flips(0, 0, 15), 0.01).lower).toBeCloseTo(0.01 ** (1 / 15) - 1, 6)
})

test('only metrics that could raise an alarm share the error rate', () => {
  expect(levelPerMetric([flips(12, 0), flips(2, 1), []], 0.01)).toBe(0.01)
  expect(levelPerMetric(Array(12).fill(flips(10, 10)), 0.01)).toBe(0.01 / 12)
})

test.each([
  [coin(0.5), 12],
  [SYNTHETIC.at(-1), 1],
])('an unchanged agent goes red in at most 1% of runs (%#)', (population, metrics) => {
  const runs = 300
  const { red } = comparisons(unchanged(population), 30, metrics, runs)
  expect(red).toBeLessThanOrEqual(0.01)
})
