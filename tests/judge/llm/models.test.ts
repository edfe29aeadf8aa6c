import { mkdirSync, readFileSync } from 'node:fs'
import { BaseChatModel } from '@langchain/core/language_models/chat_models'
import { AIMessage } from '@langchain/core/messages'
import { ChatOpenAI } from '@langchain/openai'
import { describe, expect, test, vi } from 'vitest'
import { judgeFromEnv } from '../../../src/judge/from-env.js'
import { llmJudge } from '../../../src/judge/llm/llm-judge.js'
import { redact } from '../../../src/requests/secrets.js'
import { GOOD_GRADE, GRADE, inTurn, KEY, setUp } from './setup.js'

const setupError = (message) => ({ name: 'SetupError', message: expect.stringMatching(message) })
const silenceWarnings = () => vi.spyOn(console, 'warn').mockImplementation(() => {})

describe('parameters', () => {
  const reasoningModel = (request) =>
    'temperature' in request || 'top_p' in request
      ? { status: 400, error: `Unsupported parameter: '${'top_p' in request ? 'top_p' : 'temperature'}'` }
      : GOOD_GRADE

  test('that are unset are not sent', async () => {
    const { judge, server } = await setUp({ chat: reasoningModel })
    await judge.grade(GRADE)
    expect(server.chats).toHaveLength(1)
    expect(server.chats[0]).not.toHaveProperty('max_tokens')
  })

  test('that a server rejects are dropped, with a warning and a mark in the trace', async () => {
    const { newJudge, server, spans } = await setUp({ chat: reasoningModel })
    const warn = silenceWarnings()
    const model = new ChatOpenAI({ model: 'thinker', temperature: 0, topP: 0.5, maxTokens: 500 })
    const judge = newJudge({ model })
    await Promise.all(['a', 'b', 'c'].map((answer) => judge.grade({ ...GRADE, answer })))
    expect(warn.mock.calls.flat()).toEqual([
      expect.stringMatching(/rejects topP/),
      expect.stringMatching(/rejects temperature/),
    ])
    expect(spans.map(({ name }) => name)).toEqual(Array(3).fill('grade (without topP, temperature)'))
    expect(server.chats.at(-1).max_tokens).toBe(500)
    expect(model.temperature).toBe(0)
  })

  test('a server with no structured output gets the schema in the prompt', async () => {
    const chat = (request) =>
      request.response_format ? { status: 400, error: 'This response_format type is unavailable' } : GOOD_GRADE
    const { judge, server } = await setUp({ chat })
    silenceWarnings()
    expect(await judge.grade(GRADE)).toEqual(GOOD_GRADE.json)
    expect(server.chats[1].messages[0].content).toContain('"required":["reason","score"]')
  })
})

describe('a wrong setting is a SetupError that names it, with no retry', () => {
  test('a wrong key, which the server echoes', async () => {
    const { judge, server } = await setUp({})
    vi.stubEnv('OPENAI_API_KEY', 'sk-wrong-0a1b2c3d4e')
    await expect(judge.grade(GRADE)).rejects.toMatchObject(setupError(/provided: \[redacted\].*Check OPENAI_API_KEY/s))
    await expect(judge.similarities(['a'], ['b'])).rejects.toMatchObject(setupError(/provided: \[redacted\]/))
    expect([server.chats.length, server.embeddings.length]).toEqual([1, 1])
  })

  test.each([
    [404, 'The model `gpt-55` does not exist'],
    [400, 'gpt-55 is not a valid model ID'],
    [403, 'Project has no access to model gpt-55'],
    [429, { code: 'insufficient_quota', message: 'You exceeded your current quota' }],
  ])('%s %j', async (status, error) => {
    const { newJudge, server } = await setUp({ chat: () => ({ status, error }) })
    vi.stubEnv('EVAL_JUDGE', 'gpt-55')
    await expect(newJudge({ model: 'gpt-55' }).grade(GRADE)).rejects.toMatchObject(
      setupError(/EVAL_JUDGE \("gpt-55"\)\.$/),
    )
    expect(server.chats).toHaveLength(1)
  })

  test('a missing judge, key or embedding model, each only when it is needed', async () => {
    await setUp({})
    expect(judgeFromEnv).toThrow(/Set EVAL_JUDGE/)
    vi.stubEnv('EVAL_JUDGE', ' Offline ')
    expect(judgeFromEnv().name).toBe('offline (lexical)')
    vi.stubEnv('EVAL_JUDGE', 'judge-2')
    vi.stubEnv('OPENAI_API_KEY', '')
    expect(judgeFromEnv()).toBe(judgeFromEnv())
    expect(judgeFromEnv().name).toBe('judge-2')
    await expect(judgeFromEnv().grade(GRADE)).rejects.toMatchObject(setupError(/OPENAI_API_KEY is not set/))
    await expect(judgeFromEnv().similarities(['a'], ['b'])).rejects.toMatchObject(setupError(/EVAL_EMBEDDINGS/))
  })

  test('options and URLs that cannot work', async () => {
    await setUp({})
    expect(() => llmJudge({ model: process.env.NO_SUCH_VARIABLE })).toThrow(/needs `model`/)
    expect(() => llmJudge({ model: 'a', concurrency: 0 })).toThrow(/"concurrency" must be/)
    expect(() => llmJudge({ model: 'a', baseURL: 'http://127.0.0.1:1' })).toThrow(/no option "baseURL"/)
    vi.stubEnv('OPENAI_BASE_URL', 'localhost:8080/v1')
    expect(() => llmJudge({ model: 'a' })).toThrow(/OPENAI_BASE_URL must be a URL/)
  })
})

test.each([
  [400, "This model's maximum context length is 4096 tokens"],
  [403, 'Your input was flagged by moderation'],
])('a %s about one input is only that case’s error', async (status, error) => {
  const { judge, server } = await setUp({ chat: () => ({ status, error }) })
  await expect(judge.grade(GRADE)).rejects.toMatchObject({
    name: 'JudgeError',
    message: expect.stringContaining(error),
  })
  expect(server.chats).toHaveLength(1)
})

test.each([
  ['is not JSON', `${KEY} is down`],
  ['has no choices', '{"choices":[]}'],
  ['is an error', '{"error":{"code":400,"message":"Provider returned error"}}'],
])('a 200 that %s is a judge error', async (_, body) => {
  const { judge, cacheFiles } = await setUp({ chat: () => ({ body, headers: { 'retry-after-ms': '1' } }) })
  await expect(judge.grade(GRADE)).rejects.toMatchObject({
    name: 'JudgeError',
    message: expect.not.stringContaining(KEY),
  })
  expect(cacheFiles()).toEqual([])
})

describe('an error in another shape than OpenAI’s is still read', () => {
  test.each([
    ['Gemini’s wrong key', 400, '[{"error":{"code":400,"message":"API key not valid."}}]', /API key not valid/],
    ['Mistral’s wrong model', 400, '{"object":"error","message":"Invalid model: m"}', /Invalid model/],
    ['LM Studio’s wrong path', 200, '{"error":"Unexpected endpoint or method."}', /Unexpected endpoint/],
    ['a web page', 200, '<!doctype html><title>Chat</title>', /HTTP 200.*<title>Chat/],
  ])('%s stops the run', async (_, status, body, message) => {
    const { judge, server } = await setUp({ chat: () => ({ status, body }) })
    await expect(judge.grade(GRADE)).rejects.toMatchObject(setupError(message))
    expect(server.chats).toHaveLength(1)
  })

  const throttled = { body: '{"error":{"code":429,"message":"Try again in 1ms"}}' }
  test.each([
    ['throttling behind a 200', [throttled, throttled, throttled]],
    ['a schema that FastAPI refuses', [{ status: 422, body: '{"detail":[{"loc":["body","response_format"]}]}' }]],
  ])('%s costs no case', async (_, faults) => {
    const { judge } = await setUp({ chat: inTurn(...faults, GOOD_GRADE) })
    silenceWarnings()
    expect(await judge.grade(GRADE)).toEqual(GOOD_GRADE.json)
  })
})

test('a password in a model’s URL and a gateway’s header are masked', async () => {
  const chat = ({ headers }) => ({ json: { reason: headers['gateway-auth'], score: 1 } })
  const { newJudge, server } = await setUp({ chat })
  const judgeAt = (baseURL) => {
    const configuration = { baseURL, defaultHeaders: { 'Gateway-Auth': 'Bearer gw-5d1e77a0' } }
    return newJudge({ model: new ChatOpenAI({ model: 'judge-1', configuration }) })
  }
  expect((await judgeAt(server.url).grade(GRADE)).reason).toBe('Bearer [redacted]')
  const withPassword = judgeAt(server.url.replace('//', '//me:pw-9c41d2b7@'))
  const { message } = await withPassword.grade(GRADE).catch((error) => error)
  expect(message).toBeTypeOf('string')
  expect(redact(`${message} pw-9c41d2b7`)).not.toContain('pw-9c41d2b7')
})

test('a spending cap holds back the requests that it has no room for', async () => {
  const { judge, run, server } = await setUp({ chat: () => GOOD_GRADE })
  mkdirSync(run.runDir)
  Object.assign(run, { maxCost: 0.05, prices: { 'judge-1': { perCall: 0.01 } } })
  await Promise.allSettled(Array.from({ length: 64 }, (_, index) => judge.grade({ ...GRADE, answer: `${index}` })))
  expect(server.chats).toHaveLength(5)
})

test('waiting out a 429 is no part of the recorded time', async () => {
  const { judge, spans } = await setUp({ chat: inTurn({ status: 429, headers: { 'retry-after': '0.4' } }, GOOD_GRADE) })
  const start = Date.now()
  await judge.grade(GRADE)
  expect(spans).toHaveLength(1)
  expect(spans[0].startedAt - start).toBeGreaterThanOrEqual(400)
})

test('a key reaches neither the model, the reason nor the cache', async () => {
  const { judge, server, cacheFiles } = await setUp({ chat: () => ({ json: { reason: `key ${KEY}`, score: 1 } }) })
  expect(await judge.grade({ ...GRADE, answer: `My key is ${KEY}` })).toEqual({ reason: 'key [redacted]', score: 1 })
  expect(server.chats[0].text).not.toContain(KEY)
  expect(readFileSync(cacheFiles()[0], 'utf8')).not.toContain(KEY)
})

describe('other LangChain models', () => {
  class PlainModel extends BaseChatModel {
    model = 'plain-1'
    _llmType() {
      return 'plain'
    }
    async _generate(messages) {
      const text = JSON.stringify({ reason: `schema shown: ${messages[0].text.includes('"required"')}`, score: 1 })
      return { generations: [{ text, message: new AIMessage({ content: [{ type: 'text', text }] }) }] }
    }
  }

  class ToolModel extends BaseChatModel {
    _llmType() {
      return 'tools'
    }
    bindTools(tools) {
      return this.withConfig({ tools })
    }
    async _generate(_, { tools }) {
      const tool_calls = [{ id: '1', name: tools[0].function.name, args: GOOD_GRADE.json }]
      const usage_metadata = { input_tokens: 7, output_tokens: 3, total_tokens: 10 }
      return { generations: [{ text: '', message: new AIMessage({ content: '', tool_calls, usage_metadata }) }] }
    }
  }

  test('one with no tools is shown the schema', async () => {
    const { judge } = await setUp({}, { model: new PlainModel({}) })
    expect(judge.name).toBe('plain-1 + embed-1')
    expect(await judge.grade(GRADE)).toEqual({ reason: 'schema shown: true', score: 1 })
  })

  test('one with tools answers through them', async () => {
    const { judge, spans } = await setUp({}, { model: new ToolModel({}) })
    expect(await judge.grade(GRADE)).toEqual(GOOD_GRADE.json)
    expect(spans[0].usage).toMatchObject({ model: 'ToolModel', inputTokens: 7, outputTokens: 3 })
  })

  test('a streaming ChatOpenAI', async () => {
    const { newJudge, server } = await setUp({ chat: () => GOOD_GRADE })
    const model = new ChatOpenAI({ model: 'streamer', streaming: true })
    // It would download a tokenizer to estimate the usage.
    vi.spyOn(model.completions, 'getNumTokens').mockResolvedValue(1)
    expect(await newJudge({ model }).grade(GRADE)).toEqual(GOOD_GRADE.json)
    expect(server.chats[0]).toMatchObject({ stream: true, task: 'grade' })
  })

  test('a ChatOpenAI on the Responses API', async () => {
    const { newJudge } = await setUp({})
    const bodies = []
    const content = [{ type: 'output_text', text: JSON.stringify(GOOD_GRADE.json), annotations: [] }]
    const fetch = async (_, { body }) => {
      const status = bodies.push(JSON.parse(body)) === 1 ? 'incomplete' : 'completed'
      return Response.json({
        id: 'r',
        object: 'response',
        status,
        output: [{ type: 'message', role: 'assistant', content }],
      })
    }
    const model = new ChatOpenAI({ model: 'responder', useResponsesApi: true, configuration: { fetch } })
    expect(await newJudge({ model }).grade(GRADE)).toEqual(GOOD_GRADE.json)
    expect(bodies.map(({ text }) => text.format.name)).toEqual(['grade', 'grade'])
  })
})
