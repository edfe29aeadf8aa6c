import fc from 'fast-check'
import { expect, test } from 'vitest'
import { agreement, balancedAccuracy, cohensKappa } from '../../src/stats/agreement.js'
import { bestCutoff, heldOutCutoffs } from '../../src/stats/cutoff.js'
import { seededRandom } from '../../src/stats/random.js'

const rate = (count, label, judged, group?) =>
  Array.from({ length: count }, (_, index) => ({ label, judged, group: group ?? `${label}${judged}${index}` }))
const accuracyAt = (rows, cutoffOf) => {
  const count = (isGood, passes) => rows.filter((row) => row.isGood === isGood && row.score >= cutoffOf(row) === passes)
  return balancedAccuracy([true, false].map((isGood) => [count(isGood, true).length, count(isGood, false).length]))
}

test('the statistics match a table worked by hand', () => {
  const matrix = [
    [20, 5],
    [10, 15],
  ]
  expect(balancedAccuracy(matrix)).toBeCloseTo(0.7)
  expect(cohensKappa(matrix)).toBeCloseTo(0.4)
})

test('a judge that always says good is at chance, however many rows are good', () => {
  const result = agreement([...rate(95, 'good', 'good'), ...rate(5, 'bad', 'good')], 0.95)
  expect([result.balancedAccuracy.value, result.kappa.value]).toEqual([0.5, 0])
  expect(result.confusion).toEqual({ bad: { bad: 0, good: 5 }, good: { bad: 0, good: 95 } })
})

test('a few perfect rows prove little, and copies within a group add nothing', () => {
  const lower = (ratings) => agreement(ratings, 0.95).balancedAccuracy.lower
  const few = [...rate(5, 'good', 'good'), ...rate(5, 'bad', 'bad')]
  expect(lower(few)).toBeLessThan(0.7)
  expect(lower(few.flatMap((rating) => Array(20).fill(rating)))).toBeCloseTo(lower(few))
  expect(lower([...rate(100, 'good', 'good'), ...rate(100, 'bad', 'bad')])).toBeGreaterThan(0.95)
})

test('the interval covers the true accuracy of a judge that fails by whole groups', () => {
  const random = seededRandom(7)
  const misses = Array.from({ length: 60 }).filter(() => {
    const ratings = Array.from({ length: 12 }, (_, group) => {
      const label = group < 4 ? 'bad' : 'good'
      return rate(5, label, random() < 0.85 ? label : { bad: 'good', good: 'bad' }[label], `${group}`)
    })
    const { lower, upper } = agreement(ratings.flat(), 0.95).balancedAccuracy
    return lower > 0.85 || upper < 0.85
  })
  expect(misses.length).toBeLessThanOrEqual(3)
})

test('no cut-off beats the best one', () => {
  const row = fc.record({ score: fc.nat(10).map((n) => n / 10), isGood: fc.boolean(), group: fc.constant('') })
  fc.assert(
    fc.property(fc.array(row, { minLength: 2 }), (rows) => {
      const best = Math.max(...rows.map(({ score }) => accuracyAt(rows, () => score)))
      fc.pre(new Set(rows.map(({ isGood }) => isGood)).size === 2 && best > 0.5 + 1e-9)
      expect(accuracyAt(rows, () => bestCutoff(rows))).toBeCloseTo(best)
    }),
    { seed: 1 },
  )
})

test("a group's own labels never move its cut-off", () => {
  const random = seededRandom(3)
  const rows = Array.from({ length: 60 }, (_, index) => ({
    score: random(),
    isGood: random() < 0.5,
    group: `${index % 3}`,
  }))
  const flipped = rows.map((row) => (row.group === '0' ? { ...row, isGood: !row.isGood } : row))
  expect(heldOutCutoffs(flipped).get('0')).toBe(heldOutCutoffs(rows).get('0'))
  expect(heldOutCutoffs(flipped)).not.toEqual(heldOutCutoffs(rows))
})
