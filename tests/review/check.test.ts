import { expect, test } from 'vitest'
import { checkSuite } from '../../src/review/check/check.js'
import { coverageOf } from '../../src/review/check/coverage.js'
import { findDuplicates } from '../../src/review/check/duplicates.js'
import { load, scratch } from '../datasets/scratch.js'
import { jsonl } from '../support/project.js'

test('coverage counts each category, and shows the ones that no case expects', () => {
  const cases = [['Terminology', 'true_goal'], 'terminology', null, []].map((categories) => ({
    expected: { categories },
  }))
  const [{ counts }] = coverageOf([...cases, {}])
  expect(Object.fromEntries(counts)).toMatchObject({ terminology: 2, true_goal: 1, configuration: 0, 'no question': 2 })
})

test('the same input is a duplicate, unless it shares a group or follows another history', () => {
  const rows = [
    { id: 'a', input: 'Где резерв?', expected: 1, group: 'g' },
    { id: 'b', input: 'где  резерв', expected: 1 },
    { id: 'c', input: 'Где резерв?', expected: 1, group: 'g' },
    { id: 'd', input: 'Где резерв?', expected: 2, group: 'g' },
    { id: 'e', input: 'Где резерв?', history: [{ role: 'user', content: 'x' }] },
  ]
  expect(findDuplicates(load('c.jsonl', jsonl(rows)).cases)).toEqual([
    expect.stringMatching(/^c.jsonl:2: .*counts twice/),
    expect.stringMatching(/^c.jsonl:4: .*expects something else/),
  ])
})

test('a suite with no area is an error, not a clean check', () => {
  expect(checkSuite({ plans: [], errors: [], confidence: 0.95 }, scratch().root).errors).toHaveLength(1)
})
