import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { loadCases } from '../../src/datasets/load.js'
import { Langfuse } from '../../src/langfuse/client.js'
import { readConnection } from '../../src/langfuse/connection.js'
import { toItem, toRow } from '../../src/langfuse/datasets/items.js'
import { readDatasetRows } from '../../src/langfuse/datasets/snapshot.js'
import { langfuseDataset } from '../../src/langfuse/datasets/source.js'
import { normalised } from '../../src/langfuse/sync/compare.js'
import { failing, setUp } from './support.js'

const NAME = 'support/склад v2'
const fill = (server, count) => {
  for (let index = 0; index < count; index++) server.putItem(NAME, { id: `c${index}`, input: `question ${index}` })
}
const ids = (count) => Array.from({ length: count }, (_, index) => `c${index}`)

describe('reading a dataset', () => {
  test('takes every page, in a fixed order, without archived items', async () => {
    const { server, langfuse } = await setUp()
    fill(server, 251)
    server.putItem(NAME, { id: 'c250', status: 'ARCHIVED' })
    server.putItem(NAME, { id: 'c7', input: 'edited' })
    const { rows, remoteId } = await readDatasetRows(langfuse, NAME)
    expect(rows.map(({ id }) => id)).toEqual(ids(250))
    expect(remoteId).toBe('dataset-1')
    expect(server.sent('GET /dataset-items')).toHaveLength(3)
  })

  test.each([-3_600_000, 3_600_000])(
    'sees a fresh push and survives edits, with the clocks %i ms apart',
    async (skewMs) => {
      const { server, langfuse } = await setUp({ skewMs })
      fill(server, 250)
      let edits = 0
      server.intercept = ({ query }) => {
        if (!(query.page > 1)) return
        server.skewMs += 2000
        server.putItem(NAME, { id: `c${edits++}`, input: 'edited' })
      }
      const { rows } = await readDatasetRows(langfuse, NAME)
      expect(rows.map(({ input }) => input)).toEqual(ids(250).map((_, index) => `question ${index}`))
      expect(edits).toBe(2)
    },
  )

  test('reads again when an edit shifts the pages of a server that keeps no versions', async () => {
    const { server, langfuse } = await setUp({ keepsVersions: false })
    fill(server, 150)
    server.intercept = () => void (server.sent('GET /dataset-items').length === 2 && server.putItem(NAME, { id: 'c0' }))
    expect((await readDatasetRows(langfuse, NAME)).rows.map(({ id }) => id)).toEqual(ids(150))
  })

  test('honours a pinned version, or says that the server cannot', async () => {
    const { server, langfuse } = await setUp()
    const { version } = server.putItem(NAME, { id: 'a', input: 'before' })
    server.skewMs = 5000
    server.putItem(NAME, { id: 'a', input: 'after' })
    server.putItem(NAME, { id: 'b', input: 'new' })
    expect((await readDatasetRows(langfuse, NAME, version)).rows).toEqual([{ id: 'a', input: 'before' }])
    server.keepsVersions = false
    await expect(readDatasetRows(langfuse, NAME, version)).rejects.toThrow('keeps no versions')
  })

  test('loads items made in the UI, whatever their metadata, and routes them by area', async () => {
    const { server, langfuse } = await setUp()
    const foreign = { tags: { team: 1 }, question: 'not the input', draft: true, histroy: 1 }
    server.putItem(NAME, { id: 'a', input: { q: 1 }, expectedOutput: 'yes', metadata: { Area: 'rag', ...foreign } })
    server.putItem(NAME, { id: 'b', input: 'two', metadata: { area: 'tools', tags: 'x, y', group: 'chat-1' } })
    server.putItem(NAME, { id: 'c', input: 'three', metadata: 'a note' })
    const read = await readDatasetRows(langfuse, NAME)
    const load = (area) => loadCases({ name: NAME, load: () => read }, { root: '.', area })
    expect(load('rag').cases).toEqual([
      { id: 'a', input: { q: 1 }, expected: 'yes', area: 'rag', fingerprint: expect.any(String) },
    ])
    expect(load('tools').cases).toMatchObject([{ id: 'b', tags: ['x', 'y'], group: 'chat-1' }])
    expect(load('tools').info.rowsByArea).toEqual({ rag: 1, tools: 1, '': 1 })

    server.putItem(NAME, { id: 'blank', expectedOutput: 'x' })
    await expect(readDatasetRows(langfuse, NAME)).rejects.toThrow('item "blank": "input" has no value')
  })
})

describe('failures', () => {
  test('waits out a 429 as told, and retries a 5xx and a dropped connection', async () => {
    const { server, langfuse } = await setUp()
    fill(server, 3)
    const answers = [{ status: 429, headers: { 'retry-after': '0.3' } }, { status: 502 }, { drop: true }]
    const times = []
    server.intercept = () => times.push(performance.now()) && answers.shift()
    expect((await readDatasetRows(langfuse, NAME)).rows).toHaveLength(3)
    expect(times[1] - times[0]).toBeGreaterThan(290)
  })

  test('an outage midway, a missing dataset, a sign-in page and a dead server are errors', async () => {
    const { server, langfuse } = await setUp()
    fill(server, 150)
    await expect(readDatasetRows(langfuse, 'other')).rejects.toThrow('has no dataset named "other"')
    server.intercept = failing('GET /dataset-items', (count) => count > 1, { status: 503 })
    await expect(readDatasetRows(langfuse, NAME)).rejects.toThrow('HTTP 503')
    server.intercept = () => ({ body: '<html>Sign in</html>' })
    await expect(readDatasetRows(langfuse, NAME)).rejects.toThrow('answered with a page')
    await server.close()
    await expect(readDatasetRows(langfuse, NAME)).rejects.toThrow(/cannot be reached.*ECONNREFUSED/)
  })

  test('a wrong key is tried once, and is not repeated back', async () => {
    const { server } = await setUp()
    const langfuse = new Langfuse({ ...server.connection, secretKey: 'sk-lf-wrong-key' })
    const { message } = await readDatasetRows(langfuse, NAME).catch((error) => error)
    expect(message).toMatch(/HTTP 401: Invalid credentials: Basic \[redacted\].*LANGFUSE_SECRET_KEY/)
    expect(server.requests).toHaveLength(1)
  })

  test('bad settings are named before any request', () => {
    const keys = { LANGFUSE_PUBLIC_KEY: 'p', LANGFUSE_SECRET_KEY: 's' }
    expect(() => readConnection(keys)).toThrow('needs LANGFUSE_BASE_URL')
    expect(() => readConnection({ LANGFUSE_HOST: 'http://127.0.0.1' })).toThrow('PUBLIC_KEY, LANGFUSE_SECRET_KEY, in')
    expect(() => readConnection({ ...keys, LANGFUSE_BASE_URL: 'localhost:3000' })).toThrow('must begin with http')
    expect(readConnection({ ...keys, LANGFUSE_HOST: ' http://127.0.0.1/lf/ ' }).baseUrl).toBe('http://127.0.0.1/lf')
    for (const version of ['2027-01-02T10:00', '02/01/2027', '2027-02-30', 5, new Date(Number.NaN)]) {
      expect(() => langfuseDataset('a', { version })).toThrow('with its zone')
    }
    expect(langfuseDataset('a', { version: '2027-01-02 13:00+03:00' }).name).toBe('langfuse:a@2027-01-02T10:00:00.000Z')
    expect(() => langfuseDataset('a', { verison: '' })).toThrow('Did you mean "version"')
  })
})

test('any row comes back from its item as it was', () => {
  const json = fc.jsonValue({ maxDepth: 2 }).map((value) => JSON.parse(JSON.stringify(value)))
  const value = fc.oneof(json, json.map(JSON.stringify), fc.constantFrom('', null))
  const keys = fc.constantFrom('area', 'Tags', 'evalbound', 'history', 'x')
  const row = fc.record(
    {
      input: value.filter((input) => input !== null),
      expected: value,
      area: fc.constant('rag'),
      tags: fc.array(fc.constantFrom('a', 'б')),
      note: value,
      metadata: fc.oneof(value, fc.dictionary(keys, value)),
    },
    { requiredKeys: ['input'] },
  )
  const property = fc.property(row.map(normalised), (content) => {
    expect(toRow(JSON.parse(JSON.stringify(toItem(content))))).toEqual(content)
  })
  fc.assert(property, { seed: 7, numRuns: 500 })
})
