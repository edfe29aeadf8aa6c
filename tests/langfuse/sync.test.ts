import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readDataset } from '../../src/datasets/dataset.js'
import { loadCases } from '../../src/datasets/load.js'
import { Langfuse } from '../../src/langfuse/client.js'
import { itemIdOf } from '../../src/langfuse/datasets/items.js'
import { readDatasetRows } from '../../src/langfuse/datasets/snapshot.js'
import { listObservations } from '../../src/langfuse/observations.js'
import { pull } from '../../src/langfuse/sync/pull.js'
import { push } from '../../src/langfuse/sync/push.js'
import { jsonl } from '../support/project.js'
import { failing, setUp } from './support.js'

const simple = (...ids) => ids.map((id) => ({ id, input: `about ${id}`, expected: { verdict: 'yes' } }))

async function withFixture(content, name = 'support.jsonl') {
  const { server, langfuse, dir } = await setUp()
  const file = join(dir, name)
  const write = (rows) => writeFileSync(file, typeof rows === 'string' ? rows : jsonl(rows))
  if (content) write(content)
  const run = (sync) => async (options) => {
    server.requests.length = 0
    const { lines, isClean } = await sync(langfuse, { file, ...options })
    return { text: lines.join('\n'), isClean, writes: server.sent('POST').length }
  }
  return {
    ...{ server, langfuse, dir, file, write, push: run(push), pull: run(pull) },
    read: () => readFileSync(file, 'utf8'),
    local: () => loadCases(file, { root: dir, area: 'any' }).cases.map(({ id, input }) => `${id}: ${input}`),
    remote: async () => (await readDatasetRows(langfuse, 'support')).rows.map(({ id, input }) => `${id}: ${input}`),
    editRemote: (id, fields) => server.putItem('support', { id: itemIdOf('dataset-1', id), ...fields }),
  }
}

test('a round trip loses nothing, and a second push or pull does nothing', async () => {
  const history = [{ role: 'user', content: 'Привет' }]
  const rows = [
    { id: 'c1', input: '库存?', expected: { calls: [] }, area: 'a', group: 'g', tags: ['t'], history, note: 'why' },
    { id: 'c2', input: '42', expected: null, area: 'a', reply: { text: 'x' }, metadata: { owner: 'qa' } },
    { id: 'c10', input: '{"a": 1}', expected: '', area: 'b', source: { messages: [1] } },
    { id: 'заказ/1 #', input: '', expected: false, area: 'b' },
  ]
  const sync = await withFixture([...rows, { id: 'later', input: 'x', area: 'a', draft: true }])
  const dataset = 'support/склад v2'
  expect(await sync.push({ dataset, dryRun: true })).toMatchObject({
    writes: 0,
    text: expect.stringContaining('Would add 4'),
  })
  expect(existsSync(`${sync.file}.langfuse.json`)).toBe(false)
  expect(await sync.push({ dataset })).toMatchObject({ writes: 5, isClean: true })
  const before = [sync.read(), readFileSync(`${sync.file}.langfuse.json`, 'utf8')]
  for (const again of [sync.push, sync.pull]) {
    expect(await again()).toMatchObject({ writes: 0, isClean: true, text: expect.stringContaining('are in step') })
  }
  expect([sync.read(), readFileSync(`${sync.file}.langfuse.json`, 'utf8')]).toEqual(before)

  for (const name of ['copy.jsonl', 'copy.yaml', 'copy.json']) {
    const file = join(sync.dir, name)
    await sync.pull({ file, dataset })
    expect(readDataset(file, sync.dir).map(({ row }) => row)).toEqual(rows)
    expect((await sync.push({ file })).writes).toBe(0)
  }
})

test('each side takes only the changes of the other, and a conflict waits for --force', async () => {
  const sync = await withFixture(simple('both', 'here', 'same', 'there'))
  await sync.push()
  sync.write([{ id: 'both', input: 'mine' }, { id: 'here', input: 'mine' }, ...simple('same', 'there')])
  sync.editRemote('both', { input: 'theirs' })
  sync.editRemote('there', { input: 'theirs' })

  const pushed = await sync.push()
  expect(pushed).toMatchObject({ writes: 1, isClean: false })
  expect(pushed.text).toContain('Conflict: both changed on both sides.')
  expect(pushed.text).toMatch(/Left alone .* 1 case: there/)
  expect(await sync.remote()).toEqual(['both: theirs', 'here: mine', 'same: about same', 'there: theirs'])
  expect((await readDatasetRows(sync.langfuse, 'support')).rows[1]).not.toHaveProperty('expected')

  const unchanged = sync.read()
  expect((await sync.pull({ dryRun: true, force: true })).text).toContain('Would update 2 cases')
  expect(sync.read()).toBe(unchanged)
  expect((await sync.pull()).isClean).toBe(false)
  expect(sync.local()).toEqual(['both: mine', 'here: mine', 'same: about same', 'there: theirs'])

  expect((await sync.push({ force: true })).text).toContain('Discarded the edits in Langfuse to 1 case: both.')
  expect(await sync.remote()).toEqual(sync.local())
})

test('with no record of a sync, a difference is a conflict and an archived item stays archived', async () => {
  const sync = await withFixture(simple('a', 'b'))
  await sync.push()
  rmSync(`${sync.file}.langfuse.json`)
  sync.editRemote('a', { input: 'theirs' })
  sync.editRemote('b', { status: 'ARCHIVED' })
  const { text, writes } = await sync.push()
  expect(text).toMatch(/Conflict: a differs[\s\S]*Conflict: b .* archived/)
  expect(writes).toBe(0)
  expect(await sync.remote()).toEqual(['a: theirs'])
  await sync.push({ force: true })
  expect(await sync.remote()).toEqual(sync.local())

  writeFileSync(`${sync.file}.langfuse.json`, '<<<<<<< HEAD')
  await expect(sync.push()).rejects.toThrow('not a usable record')
})

test('a removal archives or retires, and can be undone from either side', async () => {
  const sync = await withFixture(simple('a', 'b', 'c'))
  await sync.push()
  sync.write(simple('a', 'b'))
  expect((await sync.push()).text).toContain('Archived 1 case: c.')
  sync.editRemote('b', { status: 'ARCHIVED' })
  expect((await sync.pull()).text).toContain('Retired 1 case: b.')
  expect(sync.local()).toEqual(['a: about a'])
  expect(sync.read()).toContain('about b')

  sync.editRemote('b', { status: 'ACTIVE' })
  await sync.pull()
  sync.write(sync.read() + jsonl([{ id: 'c', input: 'back' }]))
  expect((await sync.push()).isClean).toBe(true)
  expect((await readDatasetRows(sync.langfuse, 'support')).rows).toEqual([
    ...simple('a', 'b'),
    { id: 'c', input: 'back' },
  ])

  rmSync(sync.file)
  await sync.pull()
  expect(sync.local()).toHaveLength(3)
  sync.write('')
  await expect(sync.push()).rejects.toThrow('no cases to push')
})

test('a table with no ids keeps its columns, and an item from the UI keeps its id', async () => {
  const sync = await withFixture('question;ground_truth\nГде склад?;Тут\nWhere?;Here\n', 'support.csv')
  await sync.push()
  const [{ id }] = readDataset(sync.file, sync.dir)
  sync.editRemote(id, { input: ' Где резерв? ' })
  sync.server.putItem('support', { id: 'from-ui', input: 'New', expectedOutput: { reference: 'Old' } })
  expect((await sync.pull()).isClean).toBe(true)
  expect(sync.read()).toMatch(/^question;ground_truth;id\n/)
  expect(sync.local()).toEqual([`${id}: Где резерв?`, expect.stringContaining('Where?'), 'from-ui: New'])
  expect((await sync.push()).writes).toBe(0)

  sync.write(sync.read().replace('Old', 'Better'))
  expect((await sync.push()).writes).toBe(1)
  expect(sync.server.items('support')[0]).toMatchObject({ id: 'from-ui', expectedOutput: { reference: 'Better' } })
})

test('two datasets may share case ids, and what the server refuses or alters is named', async () => {
  const sync = await withFixture([...simple('1', '2'), { id: 'nul', input: 'a\0b' }])
  await sync.push({ dataset: 'first' })
  sync.server.putItem('first', { id: itemIdOf('dataset-2', '2'), input: 'squatter' })
  const { text, isClean } = await sync.push({ dataset: 'support' })
  expect(isClean).toBe(false)
  expect(text).toMatch(/Altered: .* nul [\s\S]*Refused: 2\. .*HTTP 409/)
  expect(await sync.remote()).toEqual(['1: about 1', 'nul: ab'])
  await expect(sync.push()).rejects.toThrow('Choose with --dataset')

  sync.write(simple('x'.repeat(250)))
  await expect(sync.push({ dataset: 'support' })).rejects.toThrow('over 246 characters')
})

test('after an outage midway, the next push sends only the rest', async () => {
  const sync = await withFixture(simple(...Array.from({ length: 30 }, (_, index) => `c${index}`)))
  sync.server.intercept = failing('POST /dataset-items', (count) => count > 10, { status: 500 })
  expect(await sync.push()).toMatchObject({ isClean: false, text: expect.stringContaining('the other 20') })
  sync.server.intercept = () => undefined
  expect(await sync.push()).toMatchObject({ isClean: true, writes: 20 })
  expect(await sync.remote()).toEqual(sync.local())
})

test("another service's JSON is not taken for a list of traces", async () => {
  const { server } = await setUp()
  server.intercept = () => ({ body: { status: 'ok' } })
  await expect(listObservations(new Langfuse(server.connection), [], []).next()).rejects.toThrow('LANGFUSE_BASE_URL')
})

test('a wrong URL is not taken for a missing dataset', async () => {
  const { server, dir } = await setUp()
  const langfuse = new Langfuse({ ...server.connection, baseUrl: `${server.connection.baseUrl}/project/abc` })
  await expect(pull(langfuse, { file: join(dir, 'a.jsonl') })).rejects.toThrow(/no Langfuse API\. LANGFUSE_BASE_URL/)
})
