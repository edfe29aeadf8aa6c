import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { seededRandom } from '../../../src/stats/random.js'
import { tagged } from '../../support/judge-protocol.js'
import { startOpenAiServer } from '../../support/openai-server.js'
import { createProject } from '../../support/project.js'
import { claim, KEY } from './setup.js'

/** Case `n` makes four claims, of which `n % 5` are in the context. */
const suite = (cases) => `
import { describe, expect } from 'vitest'
import { evalCases } from 'evalbound'
const from = Array.from({ length: ${cases} }, (_, n) => ({ id: String(n), input: n }))
const agent = (n) => [0, 1, 2, 3].map((k) => 'Item ' + n + (k < n % 5 ? ' is in stock at ' : ' is free at ') + k).join('\\n')
describe('stock', () => {
  evalCases({ from, agent, thresholds: { faithfulness: 0.1 } }, async ({ input, reply }) => {
    await expect(reply).toBeFaithfulTo([[0, 1, 2, 3].map((k) => 'Item ' + input + ' is in stock at ' + k).join(', ')])
  })
})`

function cleanReply(request) {
  const [[answer], [context]] = [tagged(request, 'answer'), tagged(request, 'context')]
  return JSON.stringify({ claims: answer.split('\n').map((line) => claim(line, line, context.includes(line))) })
}

test('with 30% of requests throttled, cut off or malformed, each of 1,000 cases is scored right or is a judge error', async () => {
  const random = seededRandom(1)
  const faults = [
    () => ({ status: 429, headers: { 'retry-after-ms': '5' } }),
    () => ({ status: 429 }),
    () => ({ drop: true }),
    (reply) => ({ content: reply.slice(0, reply.length * random()), finishReason: 'length' }),
    (reply) => reply.slice(0, reply.lastIndexOf(',{')),
    (reply) => reply.replace(/,"supported":\w+/, ''),
    () => 'Looks right to me',
    () => ({ body: '{"choices":[' }),
  ]
  const chat = (request) =>
    (random() < 0.3 ? faults[Math.floor(random() * faults.length)] : String)(cleanReply(request))
  const server = await startOpenAiServer({ chat })
  const project = createProject({ 'evals/stock.eval.ts': suite(1000) })
  await project.vitest([], { ...server.env, EVAL_JUDGE: 'judge-1' })

  const outcomes = project.records().map(({ id, scores }) => ({ n: Number(id), ...scores.faithfulness }))
  const errors = outcomes.filter(({ status }) => status === 'judge_error')
  const scoredRight = outcomes.filter(({ n, status, value }) => status === 'scored' && value === (n % 5) / 4)
  expect(errors.length + scoredRight.length).toBe(1000)
  expect(errors.length).toBeGreaterThan(0)
  expect(errors.length).toBeLessThan(70)
  expect(project.summary().metrics).toMatchObject([{ n: 1000, judgeErrors: errors.length }])
})

test('a wrong key stops a run with one message, and a cached re-run never loads LangChain', async () => {
  const server = await startOpenAiServer({ chat: cleanReply, apiKey: KEY })
  const project = createProject({
    'evals/stock.eval.ts': suite(100),
    'hooks.mjs': `export const resolve = (name, context, next) => {
      if (name.startsWith('@langchain/')) throw new Error('LangChain was loaded')
      return next(name, context)
    }`,
    'no-langchain.mjs': `import { register } from 'node:module'\nregister('./hooks.mjs', import.meta.url)`,
  })
  const env = { ...server.env, EVAL_JUDGE: 'judge-1' }

  const refused = await project.vitest([], { ...env, OPENAI_API_KEY: 'sk-wrong-0a1b2c3d4e' })
  expect(refused.code).toBe(1)
  expect(refused.output).toContain('Check OPENAI_API_KEY')
  expect(refused.output + project.read('reports/latest/cases.jsonl')).not.toContain('sk-wrong')
  expect(server.chats.length).toBeLessThanOrEqual(32)

  expect((await project.vitest([], env)).code).toBe(0)
  const [requests, { metrics }] = [server.chats.length, project.summary()]
  const NODE_OPTIONS = `--import ${pathToFileURL(project.path('no-langchain.mjs'))}`
  expect((await project.vitest([], { ...env, NODE_OPTIONS })).code).toBe(0)
  expect(project.summary().metrics).toEqual(metrics)
  expect(server.chats).toHaveLength(requests)
})
