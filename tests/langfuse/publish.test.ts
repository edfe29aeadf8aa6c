import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { groupBy, mean } from '../../src/core/collections.js'
import { publishRun } from '../../src/langfuse/publish/publish.js'
import { push } from '../../src/langfuse/sync/push.js'
import { readSummary } from '../../src/runs/saved-run.js'
import { record, records, saveRun } from './saved-run.js'
import { failing, setUp } from './support.js'

const SETTLE_MS = 150
const SPANS_PER_CASE = 4
/** The mean, lower bound and verdict of two metrics, and the run's status. */
const RUN_SCORES = 7

async function withRun(all, { plan, ...settings } = {}) {
  const { server, langfuse, dir } = await setUp(settings)
  const summary = saveRun(dir, all, plan)
  return {
    ...{ server, langfuse, dir, summary },
    publish: () => publishRun(langfuse, { dir, root: dir, settleMs: SETTLE_MS }),
    scores: (name) => [...server.scores.values()].filter((score) => score.name === name),
    roots: () => server.observations.filter(({ isRootObservation }) => isRootObservation),
    expectEverythingOnce() {
      expect(new Set(server.observations.map(({ id }) => id)).size).toBe(all.length * SPANS_PER_CASE)
      expect(server.observations).toHaveLength(all.length * SPANS_PER_CASE)
      expect(server.scores.size).toBe(all.length * 2 + RUN_SCORES)
    },
  }
}

test('1,000 cases arrive whole in five requests, and a second upload sends nothing', async () => {
  const run = await withRun(records(1000))
  const { lines, links } = await run.publish()
  run.expectEverythingOnce()
  const scored = new Set(run.scores('ok').map(({ traceId, observationId }) => traceId + observationId))
  expect(scored).toEqual(new Set(run.roots().map(({ traceId, id }) => traceId + id)))
  expect(run.server.requests.map(({ path }) => path)).toEqual([
    '/projects',
    '/v2/observations',
    '/otel/v1/traces',
    '/otel/v1/traces',
    '/scores',
  ])
  expect(run.server.sent('POST /otel')[0].bytes).toBeGreaterThan(4_950_000)
  expect(lines).toEqual(['Langfuse has the run: 1 experiment, 1,000 traces and 2,007 scores.'])
  expect(readSummary(run.dir)).toEqual(JSON.parse(JSON.stringify({ ...run.summary, links })))
  expect(readFileSync(join(run.dir, 'summary.md'), 'utf8')).toContain(
    '/project/project-1/experiments/results?baseline=',
  )

  await run.publish()
  expect(run.server.sent('POST')).toHaveLength(3)
})

test('a trace nests its spans, with usage, cost and the marks of its experiment', async () => {
  const run = await withRun([record('c0', { reply: { text: 'the key is sk-lf-stand-in-5678' } })])
  await run.publish()
  const [root, search, answer, model] = run.server.observations
  expect(run.server.observations.map(({ type, parentObservationId }) => [type, parentObservationId])).toEqual([
    ['SPAN', undefined],
    ['RETRIEVER', root.id],
    ['SPAN', root.id],
    ['GENERATION', answer.id],
  ])
  expect(root).toMatchObject({ name: 'c0', input: 'Где резерв c0?', output: 'the key is [redacted]', tags: ['склад'] })
  expect(root.attributes['experiment.item.expected_output']).toBe('{"reference":"В настройках склада."}')
  expect(Date.parse(root.endTime) - Date.parse(root.startTime)).toBe(50)
  expect(model.attributes).toMatchObject({
    'observation.model.name': 'small-model',
    'observation.usage_details': '{"input":70,"input_cached_tokens":30,"output":7}',
    'observation.cost_details': '{"total":0.002}',
  })
  for (const { attributes } of [root, search, answer, model]) {
    expect(attributes).toMatchObject({
      'experiment.id': run.scores('ok.mean')[0].datasetRunId,
      'experiment.name': expect.stringMatching(/^rag · 20/),
      'experiment.dataset.id': expect.stringMatching(/^local-/),
      'experiment.item.id': expect.stringMatching(/:c0$/),
      'experiment.item.root_observation_id': root.id,
    })
  }
  expect(run.scores('ok')).toMatchObject([{ value: 1, comment: 'reason c0' }])
  expect(run.scores('ok.lower_bound')[0].value).toBeCloseTo(0.05)
  expect(run.scores('ok.verdict')).toMatchObject([{ value: 'inconclusive', dataType: 'CATEGORICAL' }])
})

test("errors count as the gate counts them, so Langfuse's mean is the gate's", async () => {
  const run = await withRun([
    record('good'),
    record('crash', { status: 'agent_error', error: 'timed out', reply: undefined, scores: {} }),
    record('unjudged', { scores: { ok: { status: 'judge_error', reason: 'no JSON' } } }),
    record('forgotten', { scores: {} }),
    record('exempt', { scores: { ok: { status: 'exempt', reason: 'no answer exists' } } }),
  ])
  await run.publish()
  expect(run.scores('ok').map(({ value, metadata, comment }) => [value, metadata?.status, comment])).toEqual([
    [1, undefined, 'reason good'],
    [0, 'agent_error', expect.stringContaining('timed out')],
    [0, 'judge_error', expect.stringContaining('no JSON')],
    [0, 'missing', expect.any(String)],
  ])
  for (const { metric, mean: gateMean } of run.summary.metrics) {
    expect(mean(run.scores(metric).map(({ value }) => value))).toBe(gateMean)
    expect(run.scores(`${metric}.mean`)[0].value).toBe(gateMean)
  }
  expect(run.roots().map(({ level }) => level)).toEqual(['DEFAULT', 'ERROR', 'ERROR', 'DEFAULT', 'DEFAULT'])
  expect(run.roots()[4].metadata.exempt).toBe('{"ok":"no answer exists"}')
})

test('each variant and repeat is an experiment over the same items, and only the gated one has a verdict', async () => {
  const scores = (variant) => ({ ok: { status: 'scored', value: variant === 'old' ? 1 : 0 } })
  const all = ['old', 'new'].flatMap((variant) =>
    [0, 1, 2].flatMap((repeat) => records(2, { variant, repeat, scores: scores(variant) })),
  )
  const run = await withRun(all, { plan: { repeats: 3, variants: ['old', 'new'] } })
  const { links } = await run.publish()
  const experiments = [...groupBy(run.roots(), ({ attributes }) => attributes['experiment.name']).values()]
  expect(experiments.map((roots) => roots.length)).toEqual([2, 2, 2, 2, 2, 2])
  expect(new Set(run.roots().map(({ attributes }) => attributes['experiment.item.id'])).size).toBe(2)
  expect(run.scores('ok.mean').map(({ value }) => value)).toEqual([1, 1, 1, 0, 0, 0])
  expect(run.scores('ok.verdict')).toHaveLength(3)
  expect(links).toHaveLength(2)
})

test('a run on a fixture that was pushed belongs to its dataset', async () => {
  const run = await withRun(records(1), { plan: { dataset: { name: 'rag.jsonl', file: 'rag.jsonl' } } })
  const file = join(run.dir, 'rag.jsonl')
  writeFileSync(file, '{"id": "c0", "input": "q"}')
  await push(run.langfuse, { file })
  await run.publish()
  const [{ id, datasetId }] = run.server.items('rag')
  expect(run.roots()[0].attributes).toMatchObject({ 'experiment.dataset.id': datasetId, 'experiment.item.id': id })
})

test('an area that ran in part, and a run that lacks cases, get no verdict', async () => {
  await expect((await withRun(records(2), { plan: { cases: 5 } })).publish()).rejects.toThrow('No area ran whole')
  const run = await withRun(records(3))
  writeFileSync(join(run.dir, 'cases.jsonl'), `${JSON.stringify(record('c0'))}\n`)
  await expect(run.publish()).rejects.toThrow('lacks some cases of "rag"')
  expect(run.scores('ok.verdict')).toEqual([])
})

describe('a failed upload', () => {
  const big = () => records(12, { input: 'я'.repeat(20_000) })

  test.each([
    ['429', { status: 429, headers: { 'retry-after': '0' } }],
    ['500', { status: 500 }],
    ['a 502 that stored nothing', { status: 502 }],
    ['a 504 that stored everything', { status: 504, stored: true }],
    ['a connection dropped after storing', { drop: true, stored: true }],
  ])('recovers by itself from %s', async (_, answer) => {
    const run = await withRun(records(5), {
      lagMs: 60,
      intercept: failing('POST /otel', (count) => count === 1, answer),
    })
    await run.publish()
    run.expectEverythingOnce()
  })

  test('after an outage midway, leaves the reports alone and is sent again without duplicates', async () => {
    const run = await withRun(big(), { maxBytes: 200_000 })
    const reports = () => ['summary.json', 'summary.md'].map((name) => readFileSync(join(run.dir, name), 'utf8'))
    const before = reports()
    let isDown = false
    run.server.intercept = () => {
      if (isDown) return { drop: true }
      isDown = run.server.observations.length > 0
      return isDown ? { drop: true, stored: true } : undefined
    }
    await expect(run.publish()).rejects.toThrow('Langfuse at')
    expect(run.server.observations.length).toBeLessThan(12 * SPANS_PER_CASE)
    expect(reports()).toEqual(before)
    expect(run.scores('ok.verdict')).toEqual([])

    run.server.intercept = () => undefined
    await run.publish()
    run.expectEverythingOnce()
  })

  test('makes no duplicates when the receipt is lost', async () => {
    const run = await withRun(records(300))
    await run.publish()
    rmSync(
      join(
        run.dir,
        readdirSync(run.dir).find((name) => name.startsWith('langfuse-')),
      ),
    )
    await run.publish()
    run.expectEverythingOnce()
  })

  test('reports a 207 without retrying it, and a later upload fills the gap', async () => {
    const run = await withRun(records(5), { rejectScore: ({ comment }) => comment === 'reason c3' && 'Queue is full' })
    await expect(run.publish()).rejects.toThrow('rejected 1 of 17 scores: Queue is full')
    expect(run.server.sent('POST /scores')).toHaveLength(1)
    expect(readSummary(run.dir).links).toBeUndefined()
    run.server.rejectScore = () => undefined
    await run.publish()
    run.expectEverythingOnce()
  })

  test('reports rejected spans, a 401 and a server that is too old', async () => {
    const run = await withRun(records(2))
    const partial = { body: { partialSuccess: { rejectedSpans: '3', errorMessage: 'Too old' } } }
    for (const [start, answer, message] of [
      ['GET /v2/observations', { status: 404 }, 'server 4'],
      ['POST /otel', { status: 401 }, 'refused the request'],
      ['POST /otel', partial, 'rejected 3 of 8 spans. Too old'],
    ]) {
      run.server.intercept = failing(start, () => true, answer)
      await expect(run.publish()).rejects.toThrow(message)
    }
    run.server.intercept = () => undefined
    await run.publish()
    run.expectEverythingOnce()
  })
})

test.each([
  [100, 3],
  [0, 129],
])('a server that takes lists of %i scores gets them all', async (maxScoreList, requests) => {
  const run = await withRun(records(60), { maxScoreList })
  await run.publish()
  run.expectEverythingOnce()
  expect(run.server.sent('POST /scores')).toHaveLength(requests)
})

test('a span too large for any request is cut short, and that is said', async () => {
  const run = await withRun([record('huge', { input: '库'.repeat(2_000_000) }), record('small')])
  expect((await run.publish()).lines).toContain('Cut short to fit a request: the texts of 1 span.')
  run.expectEverythingOnce()
})
