import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readDataset } from '../../src/datasets/dataset.js'
import { pullTraces } from '../../src/langfuse/traces/pull-traces.js'
import { readTrace } from '../../src/langfuse/traces/read-trace.js'
import { pendingDrafts } from '../../src/review/drafts.js'
import { setUp } from './support.js'

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString()

async function withTraces() {
  const { server, langfuse, dir } = await setUp()
  let files = 0
  const pull = async (options) => {
    const file = options.recorded ?? options.out ?? join(dir, `${files++}.jsonl`)
    const lines = await pullTraces(langfuse, { since: '7d', limit: 100, area: 'rag', out: file, ...options })
    const entries = readDataset(file, dir)
    return { text: lines.join('\n'), file, entries, inputs: entries.map(({ row }) => row.input).sort() }
  }
  return { server, dir, pull }
}

test('chooses traces by time, tag, name, environment and score', async () => {
  const { server, pull } = await withTraces()
  const traces = {
    a: { tags: ['billing', 'ru'], traceName: 'chat' },
    b: { tags: ['billing'], startTime: daysAgo(3) },
    c: { environment: 'staging' },
    old: { startTime: daysAgo(30) },
    judge: { environment: 'langfuse-llm-as-a-judge' },
    eval: { environment: 'sdk-experiment' },
  }
  for (const [id, trace] of Object.entries(traces)) server.putTrace(id, { input: id, output: 'ok', ...trace })
  server.putScore({ traceId: 'a', name: 'helpful', value: 0.5 })
  server.putScore({ traceId: 'b', observationId: 'b-0', name: 'helpful', value: 0.2 })
  server.putScore({ traceId: 'old', name: 'helpful', value: 0 })
  server.putScore({ traceId: 'c', name: 'thumbs up', value: 0, dataType: 'BOOLEAN' })
  server.putScore({ traceId: 'a', name: 'mood', value: 'злой', dataType: 'CATEGORICAL' })

  for (const [options, expected] of [
    [{}, 'a b c'],
    [{ since: '24h' }, 'a c'],
    [{ since: '2020-01-01', until: '1d' }, 'b old'],
    [{ tag: ['billing', 'ru'] }, 'a'],
    [{ name: 'chat' }, 'a'],
    [{ environment: 'staging' }, 'c'],
    [{ score: 'helpful<0.5' }, 'b'],
    [{ score: 'helpful <= 0,5' }, 'a b'],
    [{ score: 'helpful>=0.1', tag: ['ru'] }, 'a'],
    [{ score: 'thumbs up=0' }, 'c'],
    [{ score: 'mood=злой' }, 'a'],
  ]) {
    expect((await pull(options)).inputs.join(' '), JSON.stringify(options)).toBe(expected)
  }
  server.requests.length = 0
  for (const [options, message] of [
    [{ score: 'helpful<low' }, '--score must be like'],
    [{ score: 'helpful!=1' }, '--score must be like'],
    [{ since: '03/04/2027' }, '--since must be an age'],
    [{ until: '8d' }, 'must be later than'],
    [{ area: undefined }, '--area'],
  ]) {
    await expect(pull(options)).rejects.toThrow(message)
  }
  expect(server.requests).toEqual([])
})

test('follows the cursor up to the limit, and adds no trace twice', async () => {
  const { server, pull } = await withTraces()
  for (let index = 0; index < 130; index++) server.putTrace(`t${index}`, { input: `q${index}`, output: 'ok' })
  const first = await pull({})
  expect(first.entries).toHaveLength(100)
  expect(first.text).toContain('raise --limit')
  const second = await pull({ out: first.file, limit: 130 })
  expect(second.entries).toHaveLength(130)
  expect(second.text).toMatch(/Added 30 drafts.*\nIt had the other 100/)
  expect(second.text).not.toContain('raise --limit')
})

test('drafts are masked in every part, have no reference, and await review', async () => {
  const { server, dir, pull } = await withTraces()
  const personal = ['anna@example.com', '+7 916 123-45-67', 'Zorblat Quux', 'sk-lf-stand-in-5678']
  const [email, phone, name, key] = personal
  server.putTrace(`chat-${email}`, {
    input: [
      { role: 'system', content: 'Be brief.' },
      { role: 'user', content: `Я ${email}` },
      { role: 'assistant', content: 'Слушаю' },
      { role: 'user', content: `Позвоните на ${phone}` },
    ],
    output: { role: 'assistant', content: `Звоним на ${phone}` },
    sessionId: phone,
    tags: [email],
    steps: [
      { type: 'RETRIEVER', output: [{ pageContent: `Пишите на ${email}` }, key] },
      { type: 'TOOL', name: 'call_back', input: { customer_name: name, order: 7 } },
    ],
  })
  const { file, entries } = await pull({})
  for (const secret of personal) expect(readFileSync(file, 'utf8')).not.toContain(secret)
  expect(entries[0].case).toEqual({
    id: expect.stringMatching(/^trace-/),
    area: 'rag',
    draft: true,
    group: expect.stringMatching(/^session-/),
    input: 'Позвоните на [phone]',
    history: [
      { role: 'user', content: 'Я [email]' },
      { role: 'assistant', content: 'Слушаю' },
    ],
    reply: {
      text: 'Звоним на [phone]',
      contexts: ['Пишите на [email]', '[redacted]'],
      toolCalls: [{ name: 'call_back', args: { customer_name: '[name]', order: 7 } }],
    },
    tags: ['[email]'],
  })
  expect(pendingDrafts(file, dir)).toHaveLength(1)
  expect((await pull({ mask: false })).inputs).toEqual([`Позвоните на ${phone}`])
})

test('a name given to --mask-name is masked even where it is typed in lower case', async () => {
  const { server, pull } = await withTraces()
  server.putTrace('a', { input: 'ask frobnia, since frobnia knows', output: 'ok' })
  expect((await pull({ maskName: ['Frobnia'] })).inputs).toEqual(['ask [name], since [name] knows'])
})

test.each([
  ['42', '"да"', '42', 'да'],
  ['[1] Hello', '{broken', '[1] Hello', '{broken'],
  [{ args: ['Hi'], kwargs: {} }, { answer: 'Hello' }, 'Hi', 'Hello'],
  [{ args: [], kwargs: { sku: 1 } }, { total: 2 }, { sku: 1 }, '{"total":2}'],
  [{ messages: [{ type: 'human', content: 'Hi' }] }, { messages: [{ type: 'ai', content: 'Hello' }] }, 'Hi', 'Hello'],
  [
    [{ role: 'user', content: [{ type: 'text', text: 'Hi' }] }],
    { choices: [{ message: { role: 'assistant', content: 'Yo' } }] },
    'Hi',
    'Yo',
  ],
  ['Hi', { messages: [{ role: 'user', content: 'Hi' }] }, 'Hi', ''],
  ['Hi', { content: 'Hello' }, 'Hi', 'Hello'],
  ['Hi', null, 'Hi', undefined],
  [null, 'Hello', undefined, undefined],
])('reads the input %j and the output %j', (input, output, expectedInput, expectedText) => {
  const asIo = (value) => (typeof value === 'string' ? value : JSON.stringify(value))
  const exchange = readTrace({ root: { input: asIo(input), output: asIo(output) }, steps: [] }, (value) => value)
  expect([exchange?.input, exchange?.reply?.text]).toEqual([expectedInput, expectedText])
})
