import { describe, expect, test } from 'vitest'
import { planFromRun } from '../../src/planning/plan-from-run.js'
import { readBaseline, writeBaseline } from '../../src/runs/baseline.js'
import { compareSaved } from '../../src/runs/compare-saved.js'
import { saveBaseline } from '../../src/runs/save-baseline.js'
import { scoreSheet } from '../../src/summary/comparison/score-sheet.js'
import { createProject, jsonl } from '../support/project.js'
import { areaRun, missing } from './support.js'

function savedRun(dir, { plan, results }, summary = {}) {
  const areas = [{ state: 'complete', ...plan }]
  return {
    [`reports/${dir}/summary.json`]: JSON.stringify({
      version: 1,
      complete: true,
      confidence: 0.95,
      areas,
      ...summary,
    }),
    [`reports/${dir}/cases.jsonl`]: jsonl(results),
  }
}

describe('the baseline file', () => {
  const project = createProject()
  const file = project.path('baseline.json')
  const textOf = (run) => {
    writeBaseline(file, scoreSheet([run]))
    return project.read('baseline.json')
  }

  test('ignores the order of results, changes by one line for one case, and reads back', () => {
    const run = areaRun([1, { score: 0.25, id: '库存 "1"\n', group: 'чат' }, 'judge_error'])
    const text = textOf(run)
    expect(readBaseline(file)).toEqual(scoreSheet([run]))
    expect(textOf({ ...run, results: run.results.toReversed() })).toBe(text)
    run.results[0].scores.quality.value = 0
    const lines = textOf(run).split('\n')
    expect(lines.filter((line) => !text.includes(line))).toEqual([
      '  {"id":"c0","fingerprint":"f","scores":{"quality":0}},',
    ])
  })

  test('may be absent, or saved again by a Windows editor', () => {
    expect(readBaseline(project.path('none.json'))).toBeUndefined()
    project.write('baseline.json', `\uFEFF${textOf(areaRun([1])).replaceAll('\n', '\r\n')}`)
    expect(readBaseline(file)).toEqual(scoreSheet([areaRun([1])]))
  })

  test.each([
    ['not a usable baseline', () => ''],
    ['at the top', () => 'null'],
    ['merge conflict', (text) => `<<<<<<< HEAD\n${text}`],
    ['from a newer evalbound', (text) => text.replace('"version":1', '"version":2')],
    ['at areas.0.cases.0.scores.quality', (text) => text.replace('"quality":1', '"quality":7')],
    ['"c0" appears twice', (text) => text.replace('c1', 'c0')],
  ])('is refused: %s', (message, damage) => {
    project.write('baseline.json', damage(textOf(areaRun([1, 1]))))
    expect(() => readBaseline(file)).toThrow(message)
  })
})

describe('saving a baseline', () => {
  test('falls back to the last complete run, and says so', () => {
    const project = createProject({
      ...savedRun('latest', areaRun([0]), { complete: false }),
      ...savedRun('last-complete', areaRun([1, 'judge_error'])),
    })
    expect(saveBaseline(project.path('reports')).join('\n')).toMatch(
      /last complete one.*\nSaved 2 cases.*\n.*1 case with a judge/,
    )
  })

  test.each([
    ['left cases out', {}, { complete: false }],
    ['was halted', {}, { complete: false, halt: {} }],
    ['stopped early', { state: 'stopped' }, {}],
    ['lacks results', { cases: 2 }, {}],
  ])('refuses a run that %s, and keeps the old baseline', (message, plan, summary) => {
    const project = createProject({
      ...savedRun('latest', areaRun([1], plan), summary),
      'reports/baseline.json': 'old',
    })
    expect(() => saveBaseline(project.path('reports'))).toThrow(message)
    expect(project.read('reports/baseline.json')).toBe('old')
  })
})

test('an area that stopped early is not compared', () => {
  const { path } = createProject({
    ...savedRun('a', areaRun([1])),
    ...savedRun('b', areaRun([0], { state: 'stopped' })),
  })
  expect(compareSaved(path('reports/a'), path('reports/b'))).toEqual({
    changes: [],
    notes: [expect.stringContaining('it stopped early')],
  })
})

test('a plan from a run gives the size needed and a safe threshold, and survives a metric with no scores', () => {
  const rowOf = (run) => planFromRun(createProject(savedRun('latest', run)).path('reports'))[1].rows[0]
  expect(rowOf(areaRun(missing(6, 60), { thresholds: { quality: 0.8 } }))).toEqual([
    ...['rag', 'quality', '60', '0.90', '0.8'],
    ...[expect.stringMatching(/^(59|6[0-3])%$/), '147', '0.73', expect.stringMatching(/^0.6[4-8]$/), '0.29'],
  ])
  expect(rowOf(areaRun(['exempt']))).toEqual(['rag', 'quality', '0', '–', '0.5', '0%', 'never', '–', '–', '–'])
})

test('the commands print their results and exit 0, 1 or 2', async () => {
  const { cli } = createProject({
    ...savedRun('latest', areaRun(missing(0, 100))),
    ...savedRun('worse', areaRun(missing(12, 100))),
    ...savedRun('other', areaRun([1], { name: 'tools' })),
  })
  const ended = (code, text) => ({ code, output: expect.stringContaining(text) })
  expect(await cli(['baseline'])).toEqual(ended(0, 'Saved 100 cases'))
  const results = await Promise.all([
    cli(['compare', 'reports/baseline.json', 'reports/worse/summary.json']),
    cli(['compare', 'reports/worse', 'reports/latest', '--json']),
    cli(['compare', 'reports/latest', 'reports/other']),
    cli(['plan', '--threshold', '0,8', '--quality', '0.9', '--cases', '60']),
    cli(['plan', '--threshold', '80', '--quality', '0.9']),
  ])
  expect(results).toEqual([
    ended(1, 'regressed'),
    ended(0, '"verdict": "improved"'),
    ended(2, 'no scores that can be compared'),
    ended(0, 'clears 0.8 in 61% of runs'),
    ended(2, 'from 0 to 1'),
  ])
})
