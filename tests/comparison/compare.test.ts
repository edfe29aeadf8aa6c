import { expect, test } from 'vitest'
import { renderComparison } from '../../src/report/comparison.js'
import { compareSheets, gatedRegressions } from '../../src/summary/comparison/compare.js'
import { scoreSheet } from '../../src/summary/comparison/score-sheet.js'
import { summarise } from '../../src/summary/summarise.js'
import { areaRun, missing } from './support.js'

const compare = (before, after) => compareSheets(scoreSheet([before].flat()), scoreSheet([after].flat()), 0.95)

test('12 of 15 going to 13 of 15 is noise', () => {
  const [change] = compare(areaRun(missing(3, 15)), areaRun(missing(2, 15))).changes
  expect(change).toMatchObject({ n: 15, verdict: 'noise', flipped: [{ id: 'c2', before: 0, after: 1 }] })
  expect([change.lower < 0, change.upper > change.delta]).toEqual([true, true])
})

test('12 of 100 flipping to fail is a regression among a dozen noisy gated metrics', () => {
  const noisy = (order) =>
    Array.from({ length: 11 }, (_, area) => areaRun(missing(20, 100)[order](), { name: `n${area}` }))
  const comparison = compare(
    [areaRun(missing(0, 100)), ...noisy('slice')],
    [areaRun(missing(12, 100)), ...noisy('reverse')],
  )
  expect(gatedRegressions(comparison)).toMatchObject([{ area: 'rag', delta: -0.12, worse: 12, better: 0 }])
  expect(renderComparison(comparison, 'Change')).toMatch(/rag +quality +100 +1.00 +0.88 +-0.12 .* regressed/)
})

test('the worst cases begin with those that fell from the baseline', () => {
  const run = areaRun([0, 0, 0, 0, 1], { dataset: { name: 'cases' } })
  const baseline = scoreSheet([areaRun([0, 0, 0.5, 1, 1])])
  const found = { areas: [run], baseline, startedAt: 0, problems: [], filesNotRun: [] }
  const [{ worst }] = summarise(found, { confidence: 0.95 }).metrics
  expect(worst.map(({ id, before }) => `${id} ${before}`)).toEqual(['c3 1', 'c2 0.5', 'c0 undefined', 'c1 undefined'])
})

test("a regression's interval is not shown as reaching zero", () => {
  const comparison = compare(areaRun(Array(12).fill(0.9)), areaRun(Array(12).fill(0.8)))
  expect(renderComparison(comparison, 'Change')).toMatch(/ to -0\.00 .* regressed/)
})

test('a tracked metric regresses without failing the build, and the reverse is an improvement', () => {
  const [good, bad] = [0, 12].map((misses) => areaRun(missing(misses, 100), { thresholds: {} }))
  expect(compare(good, bad).changes[0]).toMatchObject({ verdict: 'regressed', gated: false })
  expect(gatedRegressions(compare(good, bad))).toEqual([])
  expect(compare(bad, good).changes[0].verdict).toBe('improved')
})

test('twelve falls in one group are one unit of evidence', () => {
  const grouped = (scores) => areaRun(scores.map((score, index) => ({ score, group: index < 12 ? 'chat' : undefined })))
  const [change] = compare(grouped(missing(0, 100)), grouped(missing(12, 100))).changes
  expect(change).toMatchObject({ n: 89, worse: 12, verdict: 'noise' })
})

test('a judge error drops its pair; crashes and missing scores are falls', () => {
  const { changes, notes } = compare(
    areaRun(['judge_error', 1, 1, 1, 1, 'exempt']),
    areaRun([1, 'judge_error', { status: 'agent_error' }, {}, 'exempt', 'exempt']),
  )
  expect(changes[0]).toMatchObject({ n: 2, dropped: 2, delta: -1 })
  expect(notes).toEqual([
    'rag, quality: 2 cases with a judge error, not compared: c0, c1',
    'rag, quality: 1 case exempt or unscored in one run only, not compared: c4',
  ])
})

test('added, removed and edited cases are named and left out', () => {
  const { changes, notes } = compare(
    areaRun([1, 1, 1]),
    areaRun([1, { score: 0, fingerprint: 'g' }, { score: 0, id: 'новый' }]),
  )
  expect(changes[0]).toMatchObject({ n: 1, delta: 0 })
  expect(notes).toEqual([
    'rag: 1 case added, not compared: новый',
    'rag: 1 case removed, not compared: c2',
    'rag: 1 case edited, not compared: c1',
  ])
})

test.each([
  ['the judge changed from "a" to "b"', areaRun([{ score: 0, judge: 'b' }])],
  ['repeats changed from 1 to 3', areaRun([0], { repeats: 3 })],
  ['the earlier run has no such area', areaRun([0], { name: 'tools' })],
  ['no longer scored', areaRun([{}], { thresholds: {} })],
])('nothing is compared when %s', (cause, after) => {
  const { changes, notes } = compare(areaRun([{ score: 1, judge: 'a' }]), after)
  expect(changes).toEqual([])
  expect(notes[0]).toContain(cause)
})

test('an agent that crashes before any judge is asked has regressed', () => {
  const comparison = compare(
    areaRun(Array(9).fill({ score: 1, judge: 'a' })),
    areaRun(Array(9).fill({ status: 'agent_error' })),
  )
  expect(gatedRegressions(comparison)).toHaveLength(1)
})

test('a sheet averages repeats and holds one variant, by default the first', () => {
  const rows = [1, 0, 0, 1, 1, 1].map((score, index) => ({ score, id: 'a', variant: index < 3 ? 'old' : 'new' }))
  const run = areaRun(rows, { repeats: 3, variants: ['old', 'new'] })
  const scoresOf = (variant) => scoreSheet([run], variant).areas[0].cases[0].scores
  expect([scoresOf(), scoresOf('new')]).toEqual([{ quality: 0.3333 }, { quality: 1 }])
})

test('an id cannot drive the terminal', () => {
  const [before, after] = [1, 0].map((score) => areaRun([{ score, id: '\u001b[2Jx' }]))
  expect(renderComparison(compare(before, after), 'Change')).toContain('worse: \\u001b[2Jx (1.00 → 0.00)')
})
