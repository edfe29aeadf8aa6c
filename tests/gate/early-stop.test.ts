import { beforeAll, expect, test } from 'vitest'
import { lowerBound } from '../../src/stats/bound.js'
import { area, areaOf, evalFile, metricOf, passing } from '../support/areas.js'
import { createProject } from '../support/project.js'

const stopping = (name, rate, options = '') =>
  area(
    name,
    `from: cases(1000, (index) => ({ tags: index % 100 === 99 ? ['must-pass'] : [] })), stopEarly: true, thresholds: { ok: 0.8 }, agent, ${options}`,
    `score('ok', input % 100 < ${rate} ? 1 : 0)`,
  )

const project = createProject({
  'evals/a.eval.ts': evalFile(
    stopping('good', 95),
    stopping('bad', 60),
    stopping('slow failures', 60, `agent: async (input) => { await sleep(input % 100 < 60 ? 0 : 60); return 'x' }`),
    passing('close', 34, 40, 0.8, 'stopEarly: true'),
  ),
})

let summary
let output
let records
beforeAll(async () => {
  ;({ output } = await project.vitest([], { CI: '1', EVAL_SEED: '7' }))
  summary = project.summary()
  records = project.records()
}, 120_000)

test('a clear area stops early with pass or fail, and says what it saved and its seed', () => {
  expect(metricOf(summary, 'good')).toMatchObject({ verdict: 'pass' })
  expect(metricOf(summary, 'good').lower).toBeGreaterThanOrEqual(0.8)
  expect(metricOf(summary, 'bad')).toMatchObject({ verdict: 'fail' })
  expect(metricOf(summary, 'bad').upper).toBeLessThan(0.8)
  expect(areaOf(summary, 'good').state).toBe('stopped')
  expect(areaOf(summary, 'good').casesRun).toBeLessThan(250)
  expect(output).toMatch(/good: stopped early after \d+ of 1,000 cases, which saved \d+ agent calls.*EVAL_SEED=7/)
  expect(output).not.toContain('must run whole')
})

test('evidence is taken in the seeded order, not as cases finish', () => {
  const { n, mean, lower, upper } = metricOf(summary, 'bad')
  expect(metricOf(summary, 'slow failures')).toMatchObject({ n, mean, lower, upper, verdict: 'fail' })
})

test('must-pass cases always run', () => {
  expect(records.filter((record) => record.area === 'good' && record.tags?.includes('must-pass'))).toHaveLength(10)
})

test('an area that runs to its end has half the error left for its bound', () => {
  const scores = Array.from({ length: 40 }, (_, index) => Number(index < 34))
  expect(metricOf(summary, 'close')).toMatchObject({ n: 40, lower: expect.closeTo(lowerBound(scores, 0.975), 6) })
})

test('a replay stops where the run did, on its saved replies', async () => {
  await project.vitest([], { EVAL_REPLAY: '1' })
  expect(project.summary().problems).toEqual([])
  expect(metricOf(project.summary(), 'good')).toMatchObject({ verdict: 'pass', n: metricOf(summary, 'good').n })
})

test('a stopped run is no baseline, and EVAL_STOP_EARLY=0 or a filter runs every case', async () => {
  expect((await project.cli(['baseline'])).code).not.toBe(0)
  await project.vitest(['-t', 'good'], { EVAL_STOP_EARLY: '0' })
  expect(metricOf(project.summary(), 'good')).toMatchObject({ n: 1000, mean: 0.95 })
  await project.vitest(['-t', 'good.* c1'])
  expect(metricOf(project.summary(), 'good')).toMatchObject({ n: 111, verdict: 'partial' })
})
