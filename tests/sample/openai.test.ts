import { coerceMessageLikeToMessage } from '@langchain/core/messages'
import { expect, test } from 'vitest'
import { shortenToCaption } from '../../agent/caption.js'
import { consult } from '../../agent/consultant/rules/index.js'
import { readInvoice } from '../../agent/invoice.js'
import * as research from '../../agent/research/tasks.js'
import { terms } from '../../agent/shared/text.js'
import { DEFAULT_CATEGORIES } from '../../src/core/categories.js'
import { offlineJudge } from '../../src/judge/offline/offline-judge.js'
import { startOpenAiServer, wordVector } from '../support/openai-server.js'
import { copySample } from './support.js'

// The server answers with the sample's rules and the offline judge, from nothing but what each request carries.

const TASKS = [readInvoice, shortenToCaption, ...Object.values(research)]
const judge = offlineJudge()
const finding = ({ text, supported, evidence = '', reason = '' }) => ({ text, supported, evidence, reason })

const JUDGE_TASKS = {
  check_claims: async (task) => ({ claims: (await judge.checkClaims(task)).map(finding) }),
  async compare_claims(task) {
    const { claims, missed } = await judge.compareClaims(task)
    return { claims: claims.map(finding), missed }
  },
  find_points: async (task) => ({
    points: (await judge.findPoints(task)).map((point, index) => ({ ...finding(point), number: index + 1 })),
  }),
  async infer_questions(task) {
    const inferred = await judge.inferQuestions(task)
    return { ...inferred, questions: [0, 1, 2].map((index) => inferred.questions[index] ?? '') }
  },
  async read_reply(task) {
    const reading = await judge.readReply({ ...task, categories: DEFAULT_CATEGORIES })
    const questions = reading.questions.map((asked) => ({ category: 'none_of_these', ...asked }))
    return { ...reading, questions, verdict: reading.verdict ?? 'none' }
  },
}

async function answerAsJudge({ task, text }) {
  const all = (tag) => [...text.matchAll(new RegExp(`<${tag}>\n(.*?)\n</${tag}>`, 'gs'))].map(([, body]) => body)
  const [[answer], [question], [reference]] = ['answer', 'question', 'reference'].map(all)
  const points = all('point').map((point) => point.replace(/^\d+\. /, ''))
  return { json: await JUDGE_TASKS[task]({ answer, question, reference, contexts: all('context'), points }) }
}

function answerAsAgent({ messages, tools }) {
  if (!tools) return TASKS.find(({ prompt }) => prompt === messages[0].content).rule(messages[1].content)
  const turn = consult(
    messages.map((message) => coerceMessageLikeToMessage({ ...message, content: message.content ?? '' })),
  )
  return typeof turn === 'string' ? turn : { toolCalls: turn }
}

test('the whole suite runs with the agents and the judge on ChatOpenAI, as set in .env', async () => {
  const server = await startOpenAiServer({
    chat: (request) => (request.model === 'test-judge' ? answerAsJudge(request) : answerAsAgent(request)),
    embed: (text) => wordVector(terms(text).join(' ')),
  })
  const sample = copySample()
  const models = { EVAL_AGENT_MODEL: 'test-agent', EVAL_JUDGE: 'test-judge', EVAL_EMBEDDINGS: 'test-vectors' }
  const lines = Object.entries({ ...server.env, ...models }).map(([name, value]) => `${name}=${value}`)
  sample.write('.env', lines.join('\n'))
  const { output } = await sample.evaluate()

  const { areas, metrics, ...summary } = sample.summary()
  expect(summary, output).toMatchObject({ complete: true, problems: [] })
  expect(areas).toHaveLength(8)
  expect(areas.find(({ name }) => name === 'rag')).toMatchObject({
    agent: 'test-agent',
    judge: expect.stringContaining('test-judge'),
  })
  expect(metrics.filter(({ agentErrors, judgeErrors, missing }) => agentErrors + judgeErrors + missing > 0)).toEqual([])
  // clarifying_f1 is all cosines against a cut-off, so here it would grade the server's toy vectors.
  const gates = metrics.filter(({ metric, threshold }) => threshold && metric !== 'clarifying_f1')
  expect(
    gates.map(({ verdict }) => verdict),
    output,
  ).toEqual(new Array(14).fill('pass'))

  const withoutTokens = sample.records().filter(({ steps = [] }) => !steps.some(({ inputTokens }) => inputTokens > 0))
  expect(new Set(withoutTokens.map(({ area }) => area))).toEqual(new Set(['retrieval']))
  expect(server.chats.find(({ tools }) => tools).tools).toHaveLength(6)
})
