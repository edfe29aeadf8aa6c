import { describe, expect, test } from 'vitest'
import { whereToLook } from '../../src/report/analysis.js'
import { analysisCsv } from '../../src/report/analysis-csv.js'
import { analyseErrors, blameCases, blamedIn } from '../../src/summary/analysis/index.js'
import { areaRun, stepTotal } from './support.js'

const STEPS = ['terms', 'search', 'essay']
const scored = (value, step = undefined) => ({ status: 'scored', value, step })
/** `totals` changes steps by name; the other arguments are the scores of the case and of each step. */
const result = (coverage, stepScores = [], totals = {}) => ({
  steps: STEPS.map((name) => stepTotal(name, totals[name])),
  scores: {
    coverage: scored(coverage),
    ...Object.fromEntries(stepScores.map((value, n) => [`${STEPS[n]}.quality`, scored(value, STEPS[n])])),
  },
})
const blame = (results, plan) => blameCases(areaRun(results, plan)).map(blamedIn)
const poor = { review: { score: 0, reason: 'off topic' } }

describe('which cases fail', () => {
  test('the mark is the threshold, and only gated metrics set it', () => {
    const relevancy = (value) => ({ scores: { coverage: scored(value), precision: scored(0.1) } })
    expect(blame([0.93, 0.7, 0.69].map(relevancy))).toHaveLength(1)
    expect(blame([result(0.93), result(0.5)], { thresholds: {} })).toHaveLength(1)
  })

  test("judge errors, exemptions and other variants are not the gated agent's failures", () => {
    const results = [
      { ...result(1), variant: 'a', scores: { coverage: { status: 'judge_error', reason: 'x' } } },
      { ...result(1), variant: 'a', scores: { coverage: { status: 'exempt', reason: 'x' } } },
      { ...result(0), variant: 'b' },
    ]
    expect(analyseErrors(areaRun(results, { variants: ['a', 'b'] }), 0.95)).toBeUndefined()
  })

  test('crashes and failed checks count, and repeats count once', () => {
    const crash = { ...result(1, [], { search: { error: 'boom' } }), status: 'agent_error', id: 'a' }
    const results = [crash, { ...result(0, [0]), id: 'a', repeat: 1 }, { ...result(1), status: 'failed', id: 'b' }]
    expect(blame(results)).toEqual([['search', 'terms'], []])
  })
})

describe('blame', () => {
  test.each([
    ['a low score after a fault is bad input', result(0, [1, 0, 0]), ['search']],
    ['a step that scores well ends the excuse', result(0, [0, 1, 0]), ['terms', 'essay']],
    ['a poor review counts after a fault', result(0, [0, 0, 0], { essay: poor }), ['terms', 'essay']],
    ['a poor review excuses later steps', result(0, [1, 0, 0], { terms: poor }), ['terms']],
    ['an error excuses later steps', result(0, [1, 1, 0], { search: { error: 'x' } }), ['search']],
    [
      'an error that was retried does not',
      result(0, [1, 1, 0], { search: { error: 'x', calls: 2 } }),
      ['search', 'essay'],
    ],
    ['a step that never ran is blamed', { ...result(0, [1, 1, 0]), steps: [stepTotal('terms')] }, ['essay']],
    ["a model's error is its step's", { ...result(0), steps: [stepTotal('plan/model', { error: 'x' })] }, ['plan']],
  ])('%s', (_rule, failing, blamed) => {
    expect(blame([failing])).toEqual([blamed])
  })

  test('extra search results are no fault, unless their precision is gated', () => {
    const failing = result(0, [1, 1, 0])
    failing.scores['search.retrieval_precision'] = scored(0.4, 'search')
    expect(blame([failing])).toEqual([['essay']])
    expect(blame([failing], { thresholds: { 'search.retrieval_precision': 0.5 } })).toEqual([['search']])
  })

  test('an ungated step is low under its usual score, and at half marks even when that is usual', () => {
    const passing = Array(3).fill(result(1, [0.6, 1, 0.5]))
    expect(blame([...passing, result(0, [0.6, 0.67, 0.2]), result(0, [0.6, 1, 0.5])])).toEqual([['search'], ['essay']])
  })
})

describe('the analysis', () => {
  const results = [...Array(9).fill(result(0, [1, 0, 0])), result(0, [0, 0, 0]), ...Array(10).fill(result(0))]

  test('gives shares with exact binomial bounds, and where to look', () => {
    const analysis = analyseErrors(areaRun(results), 0.95)
    expect(analysis.components[0]).toEqual({
      name: 'search',
      cases: 9,
      share: 0.45,
      lower: expect.closeTo(0.2587, 3),
      upper: expect.closeTo(0.6531, 3),
    })
    expect(whereToLook(analysis)).toBe(
      'Look first at: search 45%, terms 5%. No step is blamed in 10 of 20 failing cases.',
    )
  })

  test('counts a group as one unit', () => {
    const grouped = results.map((item, n) => ({ ...item, group: n < 9 ? 'one chat' : undefined }))
    expect(analyseErrors(areaRun(grouped), 0.95).components[0].share).toBeCloseTo(1 / 12)
  })

  test('stays small while the CSV has every case', () => {
    const run = areaRun(Array.from({ length: 300 }, (_, n) => ({ ...result(0), steps: [stepTotal(`s${n}`, poor)] })))
    const { failing, cases, components } = analyseErrors(run, 0.95)
    expect([failing, cases.length, components.length]).toEqual([300, 50, 20])
    expect(analysisCsv([run]).trimEnd().split('\r\n')).toHaveLength(301)
  })

  test('the CSV keeps Cyrillic readable and formulas inert', () => {
    const failing = {
      ...result(0, [1, 1, 0], { search: { error: 'Склад "А";=1+1\n@x' } }),
      id: '-1',
      preview: '\t=SUM(A1)',
    }
    expect(analysisCsv([areaRun([failing])]).split('\r\n')).toEqual([
      '\uFEFF"area","case","input","failure","blamed","search","terms","essay"',
      `"research","'-1","' =SUM(A1)","coverage 0.00","search","error: Склад ""А"";'=1+1 @x",,"not blamed, bad input: essay.quality 0.00"`,
      '',
    ])
    expect(analysisCsv([areaRun([result(1)])])).toBeUndefined()
  })
})
