import { existsSync, rmSync } from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { area, evalFile, metricOf } from '../support/areas.js'
import { configFile, createProject, jsonl } from '../support/project.js'
import { failing, setUp } from './support.js'

const NAME = 'support/склад v2'
const IMPORTS = `import { langfuseDataset, recordedAgent } from 'evalbound'\n`
const fromLangfuse = (name, options = '') =>
  IMPORTS + evalFile(area(name, `from: langfuseDataset('${NAME}'), agent, thresholds: { ok: 0.3 }, ${options}`))
const dotenv = (env) => Object.entries(env).reduce((text, [name, value]) => `${text}${name}=${value}\n`, '')
const roots = (server) => server.observations.filter(({ isRootObservation }) => isRootObservation)

test('push, run on one snapshot, fail to publish, publish again', async () => {
  const { server } = await setUp()
  const rows = Array.from({ length: 8 }, (_, index) => ({ id: `c${index}`, input: 'q', area: index < 4 ? 'a' : 'b' }))
  const project = createProject({
    '.env': dotenv(server.env),
    'vitest.config.ts': configFile('{ langfuse: true }'),
    'fixtures/support.jsonl': jsonl(rows),
    'evals/a.eval.ts': fromLangfuse('a', 'repeats: 3'),
    'evals/b.eval.ts': fromLangfuse('b'),
  })
  const pushed = await project.cli(['langfuse', 'push', 'fixtures/support.jsonl', '--dataset', NAME])
  expect(pushed).toMatchObject({ code: 0, output: expect.stringContaining('Added 8 cases') })
  server.putItem(NAME, { id: 'from-ui', input: 'q', metadata: { area: 'b' } })
  server.putItem(NAME, { id: 'archived', input: 'q', metadata: { area: 'b' }, status: 'ARCHIVED' })

  server.requests.length = 0
  server.intercept = failing('POST /scores', () => true, { status: 401 })
  const run = await project.vitest(['--maxWorkers=2'])
  expect(run.output).toMatch(
    /PASS[\s\S]*upload to Langfuse failed[\s\S]*npx evalbound langfuse publish reports\/latest/,
  )
  expect(run.code).toBe(0)
  expect(project.summary().areas.map(({ cases }) => cases)).toEqual([4, 5])
  expect(project.summary().links).toBeUndefined()
  const paths = server.requests.map(({ path }) => path)
  expect(paths.slice(0, paths.indexOf('/projects')).filter((path) => path === '/dataset-items')).toHaveLength(1)

  server.intercept = () => undefined
  const again = await project.cli(['langfuse', 'publish'])
  expect(again).toMatchObject({ code: 0, output: expect.stringContaining('4 experiments, 17 traces') })
  expect(roots(server)).toHaveLength(17)
  const linked = roots(server).map(
    ({ attributes }) => `${attributes['experiment.dataset.id']} ${attributes['experiment.item.id']}`,
  )
  expect(new Set(linked)).toEqual(new Set(server.items(NAME).map(({ datasetId, id }) => `${datasetId} ${id}`)))
  const everything = [run.output, again.output, project.read('reports/latest/summary.json')].join()
  expect(everything).not.toContain(server.env.LANGFUSE_SECRET_KEY)
})

test('pinned shards see one snapshot, and only their merge publishes', async () => {
  const { server } = await setUp()
  for (let index = 0; index < 6; index++) server.putItem(NAME, { input: `q${index}` })
  const project = createProject({ 'evals/a.eval.ts': fromLangfuse('a') })
  const env = { ...server.env, EVAL_LANGFUSE: '1', EVAL_LANGFUSE_VERSION: new Date(Date.now() + 5).toISOString() }
  for (const shard of ['1/2', '2/2']) {
    expect((await project.vitest([`--shard=${shard}`, '--reporter=blob'], env)).code).toBe(0)
    server.putItem(NAME, { input: 'late' })
  }
  expect(server.sent('POST')).toEqual([])
  const merged = await project.vitest(['--merge-reports'], env)
  expect(merged).toMatchObject({ code: 0, output: expect.stringContaining(project.summary().links[0].url) })
  expect(roots(server).map(({ attributes }) => attributes['experiment.item.version'])).toEqual(
    Array(6).fill(env.EVAL_LANGFUSE_VERSION),
  )
})

test('a watch reads the dataset anew for each run, and publishes nothing', async () => {
  const { server } = await setUp()
  for (let index = 0; index < 4; index++) server.putItem(NAME, { input: `q${index}` })
  const project = createProject({ 'evals/a.eval.ts': fromLangfuse('a') })
  const { child, output, done } = project.startVitest(['watch'], { ...server.env, EVAL_LANGFUSE: '1' })
  onTestFinished(() => child.kill() && done)
  const waiting = { timeout: 60_000, interval: 50 }
  await vi.waitFor(() => expect(output()).toContain('a watch sends a run only when you ask'), waiting)
  expect(project.summary().status).toBe('pass')

  server.intercept = () => ({ status: 401 })
  project.write('evals/a.eval.ts', `${fromLangfuse('a')}\n// edited`)
  await vi.waitFor(() => expect(output()).toMatch(/FAIL: [\s\S]*HTTP 401/), waiting)
  expect(server.sent('POST')).toEqual([])
})

test('production traces are graded by the same matchers, and keys alone upload nothing', async () => {
  const { server } = await setUp()
  const steps = [{ type: 'RETRIEVER', output: ['Stock is reserved in the warehouse settings.'] }]
  server.putTrace('good', { input: 'Where?', output: 'Stock is reserved in the warehouse settings.', steps })
  server.putTrace('invented', { input: 'How?', output: 'Dragons guard every invoice.', steps })
  server.putTrace('crashed', { input: 'Why?', level: 'ERROR' })
  const file = 'fixtures/production.jsonl'
  const options = `from: '${file}', agent: recordedAgent('${file}'), judge: offlineJudge()`
  const project = createProject({
    'evals/live.eval.ts':
      IMPORTS + evalFile(area('live', options, 'await expect(reply).toBeFaithfulTo(reply.contexts)')),
  })
  const pulled = await project.cli(['langfuse', 'traces', '--recorded', file], server.env)
  expect(pulled).toMatchObject({ code: 0, output: expect.stringContaining('1 trace had no output') })
  server.requests.length = 0
  await project.vitest([], server.env)
  expect(metricOf(project.summary(), 'live', 'faithfulness')).toMatchObject({ n: 3, mean: 1 / 3, agentErrors: 1 })
  expect(server.requests).toEqual([])

  project.write('vitest.config.ts', configFile('{ langfuse: true }'))
  rmSync(project.path('reports'), { recursive: true })
  await project.vitest([], { ...server.env, EVAL_LANGFUSE: '0' })
  expect(existsSync(project.path('reports/latest/summary.json'))).toBe(true)
  expect(server.requests).toEqual([])
})
