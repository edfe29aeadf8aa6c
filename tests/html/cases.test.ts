import fc from 'fast-check'
import { expect, test } from 'vitest'
import { CaseIndex } from '../../src/report/page/cases/case-index.js'
import { sliceKey } from '../../src/report/page/cases/filters.js'
import { listRows, searchRows } from '../../src/report/page/cases/query.js'
import { hrefOf, parseRoute } from '../../src/report/page/route.js'
import { record, scored, summaryOf } from './support.js'

function pageOf(records, plan) {
  const summary = summaryOf(records, plan)
  const index = new CaseIndex(summary.areas, records)
  const rows = (route = {}) => searchRows(listRows(route, summary, index), route.q)
  return { summary, rows, ids: (route) => rows(route).map(({ item }) => item.id) }
}

const EVERY_KIND = [
  record('fine', 1, { tags: ['x'] }),
  record('low', 0.4, { tags: ['x'] }),
  record('exempt', 0, { tags: ['x'], scores: { ok: { status: 'exempt', reason: 'why' } } }),
  record('unjudged', 0, { scores: { ok: { status: 'judge_error', reason: 'why' } } }),
  record('unscored', 0, { scores: {} }),
  record('threw', 1, { status: 'failed', error: 'why' }),
  record('crashed', 0, { status: 'agent_error', error: 'why', scores: {} }),
]

test('no case that lost its score, or was never graded, reads as passing', () => {
  const { rows, ids } = pageOf([...EVERY_KIND, record('halted', 0, { status: 'halted', scores: {} })])
  expect(rows().map(({ item, status }) => `${item.id}: ${status}`)).toEqual([
    'crashed: agent_error',
    'threw: failed',
    'unscored: missing',
    'low: low',
    'unjudged: judge_error',
    'halted: halted',
    'fine: ok',
    'exempt: ok',
  ])
  expect(ids({ show: 'errors' })).toEqual(['crashed', 'threw', 'unscored', 'unjudged', 'halted'])
  expect(ids({ show: 'exempt', metric: 'ok' })).toEqual(['exempt'])
})

test('the cases of a metric, and of a slice, add up to the figures that link to them', () => {
  const { summary, rows } = pageOf(EVERY_KIND)
  const [metric] = summary.metrics
  for (const [figures, slice] of [[metric], [metric.slices[0], sliceKey(metric.slices[0])]]) {
    const scores = rows({ area: 'a', metric: 'ok', slice }).map(({ score }) => score)
    expect(scores).toHaveLength(figures.n)
    expect(scores.reduce((a, b) => a + b) / scores.length).toBeCloseTo(figures.mean)
  }
})

test('repeats average into one row, under the gated variant unless another is chosen', () => {
  const calls = [1, 1, 1, 0].map((value, at) => record('c', value, { variant: at < 2 ? 'new' : 'old', repeat: at % 2 }))
  const { rows, ids } = pageOf(calls, { repeats: 2, variants: ['old', 'new'] })
  expect(rows()).toMatchObject([{ score: 0.5, status: 'low' }])
  expect(rows({ variant: 'new' })).toMatchObject([{ score: 1, status: 'ok' }])
  expect([ids({ show: 'flaky' }), ids({ show: 'flaky', variant: 'new' })]).toEqual([['c'], []])
})

test.each([
  ['ОТЧЕТ склад', ['ru']],
  ['预留', ['zh']],
  ['sku-12', ['zh']],
  ['C:\\temp "a"', ['path']],
  ['ЛИШНИЙ', ['path']],
  ['text', []],
])('a search for %s', (q, found) => {
  const { ids } = pageOf([
    record('ru', 1, { input: 'Где отчёт по складу?' }),
    record('zh', 1, { reply: { text: '可以预留ＳＫＵ－１２。' } }),
    record('path', 1, { input: { file: 'C:\\temp\\"a"' }, scores: { ok: scored(1, { reason: 'лишний вопрос' }) } }),
  ])
  expect(ids({ q })).toEqual(found)
})

test('a route survives the address bar, and one typed by hand does no harm', () => {
  const text = fc.string({ unit: 'grapheme' })
  const survives = (route) => {
    expect(parseRoute(new URL(hrefOf(route), 'file:///index.html').hash)).toEqual(route)
  }
  fc.assert(fc.property(fc.record({ area: text, case: text, q: text }), survives), { seed: 1 })
  const { ids } = pageOf(EVERY_KIND)
  expect(ids(parseRoute('#show=constructor&sort=__proto__&%'))).toEqual(ids())
})
