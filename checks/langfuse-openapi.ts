// Runs every Langfuse feature against the stand-in, and validates the requests that the SDK really sent against
// Langfuse's OpenAPI file: npx tsx checks/langfuse-openapi.ts <path to langfuse-openapi.yml>

import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { groupBy, unique } from '../src/core/collections.js'
import { Langfuse } from '../src/langfuse/client.js'
import { readDatasetRows } from '../src/langfuse/datasets/snapshot.js'
import { publishRun } from '../src/langfuse/publish/publish.js'
import { pull } from '../src/langfuse/sync/pull.js'
import { push } from '../src/langfuse/sync/push.js'
import { pullTraces } from '../src/langfuse/traces/pull-traces.js'
import { record, records, saveRun } from '../tests/langfuse/saved-run.js'
import { startLangfuseServer } from '../tests/support/langfuse-server.js'
import { DEVIATIONS, type Request, requestValidator } from './langfuse-validator.js'

const OPERATIONS = [
  'GET /projects',
  'GET /v2/datasets/{datasetName}',
  'POST /v2/datasets',
  'GET /dataset-items',
  'GET /dataset-items/{id}',
  'POST /dataset-items',
  'POST /otel/v1/traces',
  'POST /scores',
  'GET /v2/observations',
  'GET /v3/scores',
]

/** Each must be caught, or a clean result would prove nothing. */
const WRONG: Request[] = [
  { method: 'POST', path: '/traces', query: {}, body: {} },
  { method: 'GET', path: '/dataset-items', query: { dataset: 'a' } },
  { method: 'GET', path: '/dataset-items', query: { version: 'yesterday' } },
  { method: 'GET', path: '/v2/observations', query: { fields: 'io,tags' } },
  { method: 'GET', path: '/v2/observations', query: { filter: '[{"type":"string","column":"tag","operator":"="}]' } },
  { method: 'POST', path: '/dataset-items', query: {}, body: { datasetName: 'a', expected: 1 } },
  { method: 'POST', path: '/scores', query: {}, body: [{ name: 'a', value: true }] },
  { method: 'POST', path: '/otel/v1/traces', query: {}, body: { resourceSpans: [{ scopeSpans: [{ span: [] }] }] } },
]

async function recordRequests(dir: string): Promise<Request[]> {
  const server = await startLangfuseServer()
  const langfuse = new Langfuse(server.connection)
  const [file, dataset] = [join(dir, 'rag.jsonl'), 'support/склад v2']
  const rows = records(120).map(({ id, input, expected, tags }) => JSON.stringify({ id, input, expected, tags }))
  for (const lines of [rows, ['{"id": "c0", "input": "42"}', '{"id": "заказ/1", "input": "?"}', ...rows.slice(2)]]) {
    writeFileSync(file, lines.join('\n'))
    await push(langfuse, { file, dataset })
  }
  await pull(langfuse, { file: join(dir, 'copy.jsonl'), dataset })
  const version = new Date(Date.now() + 1000).toISOString()
  const { remoteId } = await readDatasetRows(langfuse, dataset, version)

  const crash = record('crash', { status: 'agent_error', error: 'timed out', reply: undefined, scores: {} })
  for (const maxScoreList of [Number.POSITIVE_INFINITY, 0]) {
    server.maxScoreList = maxScoreList
    const run = join(dir, `run-${maxScoreList}`)
    saveRun(run, [...records(3), crash], { dataset: { name: `langfuse:${dataset}@${version}`, remoteId } })
    await publishRun(langfuse, { dir: run, root: dir })
  }

  for (let index = 0; index < 120; index++) {
    server.putTrace(`t${index}`, { input: 'Where?', output: 'Here.', tags: ['billing'], traceName: 'chat' })
    server.putScore({ traceId: `t${index}`, name: 'helpful', value: 0 })
  }
  const common = { since: '1d', limit: 200, area: 'rag', out: join(dir, 'drafts.jsonl') }
  const narrow = { until: '2999-01-01', tag: ['billing'], name: 'chat', environment: 'production' }
  for (const options of [{}, narrow, { score: 'helpful<0.5' }, { score: 'helpful>=0' }, { score: 'helpful=0' }]) {
    await pullTraces(langfuse, { ...common, ...options })
  }
  await server.close()
  return server.requests
}

const specFile = process.argv[2]
if (!specFile || !existsSync(specFile)) {
  console.error("Name Langfuse's OpenAPI file: npx tsx checks/langfuse-openapi.ts <path to langfuse-openapi.yml>")
  process.exit(2)
}
const validate = requestValidator(readFileSync(specFile, 'utf8'))
const dir = mkdtempSync(join(tmpdir(), 'evalbound-openapi-'))
const requests = await recordRequests(dir).finally(() => rmSync(dir, { recursive: true, force: true }))

const byOperation = groupBy(requests.map(validate), ({ operation }) => operation)
const faults = [
  ...[...byOperation].flatMap(([name, all]) =>
    unique(all.flatMap(({ faults }) => faults)).map((fault) => `${name}: ${fault}`),
  ),
  ...OPERATIONS.filter((name) => !byOperation.has(name)).map((name) => `${name}: never sent`),
  ...WRONG.filter((request) => validate(request).faults.length === 0).map(
    (request) => `not caught: ${JSON.stringify(request)}`,
  ),
]
for (const [name, all] of byOperation) console.log(`${String(all.length).padStart(4)}  ${name}`)
console.log(`Allowed though the file lacks them:\n${DEVIATIONS.map((deviation) => `  ${deviation}`).join('\n')}`)
console.log(faults.length === 0 ? `All ${requests.length} requests are valid.` : faults.join('\n'))
process.exitCode = faults.length === 0 ? 0 : 1
