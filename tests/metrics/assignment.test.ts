import fc from 'fast-check'
import { expect, test } from 'vitest'
import { assign, assignInOrder, MAX_ASSIGNMENT_SIZE } from '../../src/metrics/assignment.js'

/** The best [pairs, weight] over every way to pair the rows from `row` on. */
function bruteForce(weights, ordered, row = 0, taken = []) {
  if (row === weights.length) return [0, 0]
  const options = [bruteForce(weights, ordered, row + 1, taken)]
  for (const [column, weight] of weights[row].entries()) {
    if (weight === undefined || taken.some((other) => (ordered ? other >= column : other === column))) continue
    const [pairs, total] = bruteForce(weights, ordered, row + 1, [...taken, column])
    options.push([pairs + 1, total + weight])
  }
  return options.sort((a, b) => b[0] - a[0] || b[1] - a[1])[0]
}

const cell = fc.oneof(fc.constant(undefined), fc.integer({ min: -2, max: 3 }), fc.integer({ min: 0, max: 1e6 }))
const matrices = fc
  .nat(7)
  .chain((columns) => fc.array(fc.array(cell, { minLength: columns, maxLength: columns }), { maxLength: 5 }))
const square = (size, weight) =>
  Array.from({ length: size }, (_, row) => Array.from({ length: size }, (_, column) => weight(row, column)))

test.each([
  ['assign', assign, false],
  ['assignInOrder', assignInOrder, true],
])('%s agrees with brute force', (_, solve, ordered) => {
  fc.assert(
    fc.property(matrices, (weights) => {
      const pairs = solve(weights)
      const total = pairs.reduce((sum, [row, column]) => sum + weights[row][column], 0)
      expect([pairs.length, total]).toEqual(bruteForce(weights, ordered))
      for (const side of [0, 1]) expect(new Set(pairs.map((pair) => pair[side])).size).toBe(pairs.length)
    }),
    { seed: 7, numRuns: 600 },
  )
})

test('inputs on which munkres throws or hangs never reach it', () => {
  expect(assign([])).toEqual([])
  expect(assign([[], []])).toEqual([])
  expect(assign(square(2, () => undefined))).toEqual([])
  for (const bad of [Number.NaN, Number.POSITIVE_INFINITY])
    expect(() => assign(square(2, () => bad))).toThrow(RangeError)
})

test('a few rows pair with any number of columns, and a contest past the limit is refused', () => {
  const wide = Array.from({ length: 3 }, () => Array.from({ length: 20_000 }, (_, column) => column))
  expect(
    assign(wide)
      .map(([, column]) => column)
      .sort(),
  ).toEqual([19_997, 19_998, 19_999])
  expect(() => assign(square(MAX_ASSIGNMENT_SIZE + 1, () => 1))).toThrow('the limit is 200 a side')
})
