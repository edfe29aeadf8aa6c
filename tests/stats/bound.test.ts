import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { SYNTHETIC } from '../../checks/stats/populations.js'
import { boundCoverage } from '../../checks/stats/simulate.js'
import { mean } from '../../src/core/collections.js'
import { chanceOfAtLeast } from '../../src/stats/binomial.js'
import { lowerBound, meanBounds } from '../../src/stats/bound.js'
import { exactTail } from '../../src/stats/dirichlet-tail.js'
import { seededRandom, shuffled } from '../../src/stats/random.js'
import { unitsForPerfectPass, unitsToSettle } from '../../src/stats/sample-size.js'
import reference from './data/bounds.json' with { type: 'json' }

const score = fc.oneof(fc.constantFrom(0, 0.5, 1), fc.double({ min: 0, max: 1, noNaN: true }))
const scores = fc.array(score, { minLength: 1, maxLength: 800, size: 'max' })
const binary = (passes, units) => Array.from({ length: units }, (_, index) => Number(index < passes))

describe('the bound', () => {
  test.each(reference)('matches the exact values for "$name"', ({ scores, bounds }) => {
    for (const [confidence, exact] of Object.entries(bounds)) {
      const { lower, upper } = meanBounds(scores, Number(confidence))
      expect(lower).toBeCloseTo(exact.lower, 4)
      expect(upper).toBeCloseTo(exact.upper, 4)
    }
  })

  test('brackets the mean, ignores order, and never falls when a score rises', () => {
    const property = fc.property(scores, fc.nat(), (values, seed) => {
      const bounds = meanBounds(values, 0.95)
      expect([0, bounds.lower, mean(values), bounds.upper, 1]).toSatisfy((all) =>
        all.every((x, i) => x >= (all[i - 1] ?? 0) - 1e-12),
      )
      expect(meanBounds(shuffled(values, seededRandom(seed)), 0.95)).toEqual(bounds)
      expect(lowerBound(values.with(0, 1), 0.95)).toBeGreaterThan(bounds.lower - 1e-4)
    })
    fc.assert(property, { seed: 1, numRuns: 60 })
  })

  test.each([
    [1, 20],
    [590, 601],
    [90_000, 100_000],
  ])('is Clopper–Pearson for %i of %i', (passes, units) => {
    expect(chanceOfAtLeast(passes, units, lowerBound(binary(passes, units), 0.95))).toBeCloseTo(0.05, 3)
  })

  test('stays within 1e-4 of the exact quantile where it starts to approximate', () => {
    const random = seededRandom(2)
    const shapes = [
      ...SYNTHETIC.map(
        ({ draw }) =>
          () =>
            draw(random),
      ),
      (i) => Number(i > 0),
      (i) => (i > 0 ? random() / 1e3 : 1),
    ]
    for (const shape of shapes) {
      const values = Array.from({ length: 601 }, (_, index) => shape(index))
      const ascending = Float64Array.from([0, ...values]).sort()
      const lower = lowerBound(values, 0.95)
      expect(exactTail(ascending, lower - 1e-4)).toBeLessThan(0.05)
      expect(exactTail(ascending, lower + 1e-4)).toBeGreaterThan(0.05)
    }
  })

  test('knows nothing from no scores, and refuses what is not a score', () => {
    expect(meanBounds([], 0.95)).toEqual({ lower: 0, upper: 1 })
    for (const bad of [Number.NaN, -0.1, 1.1]) expect(() => meanBounds([0.5, bad], 0.95)).toThrow('0..1')
    expect(() => meanBounds([1], 95)).toThrow('confidence')
  })

  test.each([5, 15, 50, 200])('covers skewed and rare-failure means at n = %i', (units) => {
    const runs = units > 50 ? 150 : 600
    const coverage = SYNTHETIC.map((population) => boundCoverage(population, units, runs))
    for (const side of ['lower', 'upper']) {
      const shares = coverage.map((covered) => covered[side])
      expect(mean(shares)).toBeGreaterThanOrEqual(0.95)
      // One population's few runs are allowed three standard errors of the simulation.
      expect(Math.min(...shares)).toBeGreaterThan(0.95 - 3 * Math.sqrt((0.95 * 0.05) / runs))
    }
  })
})

describe('sample sizes', () => {
  test.each([0.5, 0.8, 0.95, 0.999])('perfect scores first clear %f at the stated size', (threshold) => {
    const units = unitsForPerfectPass(threshold, 0.95)
    expect(lowerBound(binary(units, units), 0.95)).toBeGreaterThanOrEqual(threshold)
    expect(lowerBound(binary(units - 1, units - 1), 0.95)).toBeLessThan(threshold)
    expect(unitsToSettle([1, 1], threshold, 0.95)).toBe(units)
  })

  test('repeating the scores up to the stated size settles the gate, and stopping short does not', () => {
    const values = [1, 1, 0.9, 0.5, 0.75]
    const copies = unitsToSettle(values, 0.8, 0.95) / values.length
    const bound = (times) => lowerBound(Array(times).fill(values).flat(), 0.95)
    expect(bound(Math.ceil(copies))).toBeGreaterThanOrEqual(0.8)
    expect(bound(Math.ceil(copies) - 2)).toBeLessThan(0.8)
  })

  test('no size settles a mean that is not above the threshold', () => {
    for (const values of [[], [0.7], binary(12, 15), Array(60).fill(0.8)]) {
      expect(unitsToSettle(values, 0.8, 0.95)).toBeUndefined()
    }
  })
})

test('a shuffle makes every order about as likely, across consecutive seeds', () => {
  const counts = {}
  for (let seed = 0; seed < 6000; seed++) {
    const order = shuffled('abc', seededRandom(seed)).join('')
    counts[order] = (counts[order] ?? 0) + 1
  }
  expect(Object.values(counts).map((count) => Math.abs(count - 1000) < 100)).toEqual(Array(6).fill(true))
})
