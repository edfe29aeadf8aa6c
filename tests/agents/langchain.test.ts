import { setTimeout as sleep } from 'node:timers/promises'
import { BaseChatModel } from '@langchain/core/language_models/chat_models'
import { AIMessage } from '@langchain/core/messages'
import { StringOutputParser } from '@langchain/core/output_parsers'
import { ChatPromptTemplate, MessagesPlaceholder } from '@langchain/core/prompts'
import { RunnableLambda, RunnablePassthrough, RunnableSequence } from '@langchain/core/runnables'
import { FakeRetriever } from '@langchain/core/utils/testing'
import { Annotation, MemorySaver, MessagesAnnotation, StateGraph } from '@langchain/langgraph'
import { ChatOpenAI } from '@langchain/openai'
import { createAgent, tool, toolStrategy } from 'langchain'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'
import { langchainAgent } from '../../src/agents/langchain/agent.js'
import { SetupError } from '../../src/core/errors.js'
import { redact } from '../../src/requests/secrets.js'
import { CallTimer } from '../../src/scope/timer.js'
import { findSpan, span } from '../../src/trace/span.js'
import { stepTotals } from '../../src/trace/totals.js'
import { agentContext, outline, traced } from '../trace/support.js'
import { serve } from './server.js'

class ScriptedModel extends BaseChatModel {
  constructor(script) {
    super({})
    this.script = script
  }
  _llmType() {
    return 'scripted'
  }
  bindTools() {
    return this
  }
  async _generate(messages, options) {
    const message = new AIMessage(await this.script(messages, options))
    return { generations: [{ text: message.text, message }] }
  }
}

const transcript = (messages) => messages.map((message) => `${message.type}:${message.text}`).join('|')
const echo = new ScriptedModel(transcript)
const kb = new FakeRetriever({ output: [{ pageContent: 'Резерв включается в настройках', metadata: { id: 7 } }] })
const stock = tool(({ sku }) => `${sku}: 4`, { name: 'stock', schema: z.object({ sku: z.string() }) })
const callsThenAnswers = (first) => new ScriptedModel((messages) => (messages.length > 1 ? 'Готово' : first))
const ask = (agent, input = 'q', context = {}) => traced(() => agent(input, agentContext(context)))
const history = [
  { role: 'user', content: 'a' },
  { role: 'assistant', content: 'b' },
]
const graphOf = (nodes, options) =>
  new StateGraph(MessagesAnnotation).addSequence(nodes).addEdge('__start__', Object.keys(nodes)[0]).compile(options)

describe('replies', () => {
  test('an agent gives text, calls, contexts, usage and a trace without plumbing', async () => {
    const search = tool(async ({ q }) => `found ${(await kb.invoke(q)).length}`, {
      name: 'search',
      schema: z.object({ q: z.string() }),
    })
    const model = callsThenAnswers({
      content: '',
      tool_calls: [
        { id: '1', name: 'search', args: { q: 'резерв' } },
        { id: '2', name: 'stock', args: { sku: 'A' } },
      ],
      usage_metadata: { input_tokens: 30, output_tokens: 5, total_tokens: 35, input_token_details: { cache_read: 10 } },
      response_metadata: { model_name: 'm-1' },
    })
    const runnable = createAgent({ model, tools: [search, stock] })
    const { result, spans } = await ask(langchainAgent(runnable))
    expect(result.text).toBe('Готово')
    expect(result.toolCalls).toEqual([
      { name: 'search', args: { q: 'резерв' } },
      { name: 'stock', args: { sku: 'A' } },
    ])
    expect(result.contexts.toSorted()).toEqual(['A: 4', 'Резерв включается в настройках'])
    expect(outline(spans)).toBe('model search(FakeRetriever) stock model')
    expect(spans[0].usage).toEqual({ model: 'm-1', inputTokens: 30, cachedInputTokens: 10, outputTokens: 5 })
    expect(spans[0].input).toEqual([{ role: 'human', content: 'q' }])
    expect(findSpan(spans, 'stock')).toMatchObject({ kind: 'tool', input: { sku: 'A' }, output: 'A: 4' })

    const narrowed = await ask(langchainAgent(runnable, { contextTools: [] }))
    expect(narrowed.result.contexts).toEqual(['Резерв включается в настройках'])
  })

  test('calls that are unparsable, unknown or refused by the schema still count', async () => {
    const model = callsThenAnswers({
      content: '',
      tool_calls: [
        { id: '1', name: 'stock', args: { sku: 1 } },
        { id: '2', name: 'deleteOrder', args: {} },
      ],
      invalid_tool_calls: [{ id: '3', name: 'stock', args: '{"sku":' }],
    })
    const { result, spans } = await ask(langchainAgent(createAgent({ model, tools: [stock] })))
    expect(result.toolCalls).toEqual([
      { name: 'stock', args: { sku: 1 } },
      { name: 'deleteOrder', args: {} },
      { name: 'stock', args: { unparsed: '{"sku":' } },
    ])
    expect(result.contexts).toEqual([])
    expect(spans[0].error).toMatch(/stock.*not JSON/)
  })

  test('a tool that the code runs by itself counts, also outside a case', async () => {
    const agent = langchainAgent(RunnableLambda.from((sku) => stock.invoke({ sku })))
    expect(await agent('B', agentContext())).toEqual({
      text: 'B: 4',
      toolCalls: [{ name: 'stock', args: { sku: 'B' } }],
      contexts: ['B: 4'],
    })
  })

  test('structured output is JSON text and no tool call', async () => {
    const responseFormat = toolStrategy({ title: 'invoice', type: 'object', properties: { total: { type: 'number' } } })
    const model = new ScriptedModel(() => ({
      content: '',
      tool_calls: [{ id: '1', name: 'invoice', args: { total: 5 } }],
    }))
    const { result } = await ask(langchainAgent(createAgent({ model, tools: [], responseFormat })))
    expect(result).toMatchObject({ text: '{"total":5}', toolCalls: [] })
  })

  test('a RAG chain reports its documents; a bare model reports no contexts and no reasoning', async () => {
    const chain = RunnableSequence.from([
      { question: new RunnablePassthrough(), context: kb },
      ChatPromptTemplate.fromTemplate('{question}'),
      echo,
      new StringOutputParser(),
      RunnableLambda.from((text) => text.toUpperCase()).withConfig({ runName: 'shout' }),
    ])
    const { result, spans } = await ask(langchainAgent(chain))
    expect(result).toMatchObject({ text: 'HUMAN:Q', contexts: ['Резерв включается в настройках'] })
    expect(outline(spans)).toBe('FakeRetriever model shout')
    expect(spans[2]).toMatchObject({ input: 'human:q', output: 'HUMAN:Q' })

    const content = [
      { type: 'reasoning', reasoning: 'hm' },
      { type: 'text', text: 'Да' },
    ]
    expect((await ask(langchainAgent(new ScriptedModel(() => ({ content }))))).result).toEqual({
      text: 'Да',
      toolCalls: [],
    })
  })

  test('the input or an earlier turn never stands in for the answer', async () => {
    const { result } = await ask(langchainAgent(graphOf({ idle: () => ({}) })), 'q', { history })
    expect(result.text).toBe('')
    const keepsInput = RunnablePassthrough.assign({ answer: () => 'short' })
    expect((await ask(langchainAgent(keepsInput), { text: 'a long document' })).result.text).toBe('short')
  })

  test('nor does a whole state, with its question and documents', async () => {
    const state = Annotation.Root({ question: Annotation(), documents: Annotation(), generation: Annotation() })
    const graph = new StateGraph(state)
      .addNode('write', () => ({ documents: ['Резерв в настройках'], generation: 'Не знаю' }))
      .addEdge('__start__', 'write')
      .compile()
    expect((await ask(langchainAgent(graph))).error.message).toMatch(/no `messages`.*`request`/)
    const request = (question) => ({ question })
    expect((await ask(langchainAgent(graph, { request }))).error.message).toMatch(/documents, generation.*`response`/)
    const mapped = langchainAgent(graph, { request, response: ({ generation }) => generation })
    expect((await ask(mapped)).result.text).toBe('Не знаю')

    const chain = RunnableLambda.from(() => ({ context: ['Резерв в настройках'], result: 'Не знаю' }))
    expect((await ask(langchainAgent(chain))).error.message).toContain('`response`')
    const conversation = createAgent({ model: new ScriptedModel(() => 'Да'), tools: [] }).graph.pipe(
      (end) => end.messages,
    )
    expect((await ask(langchainAgent(conversation))).result.text).toBe('Да')
  })
})

describe('input', () => {
  const prompt = ChatPromptTemplate.fromMessages([new MessagesPlaceholder('chat_history'), ['human', '{question}']])
  test.each([
    ['a model', echo],
    ['a model with retries', echo.withRetry()],
    ['a prompt with a placeholder', prompt.pipe(echo)],
    ['an agent', createAgent({ model: echo, tools: [] })],
  ])('history reaches %s', async (_kind, runnable) => {
    expect((await ask(langchainAgent(runnable), 'q', { history })).result.text).toBe('human:a|ai:b|human:q')
  })

  test('history is never dropped in silence', async () => {
    const runnable = RunnableLambda.from((values) => ({ said: JSON.stringify(values) }))
    const { error } = await ask(langchainAgent(runnable), 'q', { history })
    expect(error).toBeInstanceOf(SetupError)
    expect(error.message).toContain('`request`')
    const mapped = langchainAgent(runnable, {
      request: (input, { history }) => ({ input, turns: history.length }),
      response: (result) => result.said,
    })
    expect((await ask(mapped, 'q', { history })).result.text).toBe('{"input":"q","turns":2}')
  })

  test('a checkpointer remembers nothing between calls, and a lazy source is built once', async () => {
    let builds = 0
    const agent = langchainAgent(
      async () => {
        builds++
        return createAgent({ model: echo, tools: [], checkpointer: new MemorySaver() })
      },
      { name: 'support' },
    )
    expect([agent.name, builds]).toEqual(['support', 0])
    await ask(agent, 'first')
    expect((await ask(agent, 'second')).result.text).toBe('human:second')
    expect(builds).toBe(1)
  })

  test('an uncompiled graph is named as the cause', async () => {
    expect((await ask(langchainAgent(new StateGraph(MessagesAnnotation)))).error.message).toContain('.compile()')
  })
})

describe('traces', () => {
  test('span() and LangChain nest both ways, and concurrent cases never mix', async () => {
    const graph = graphOf({
      plan: async ({ messages }) => {
        const text = messages.at(-1).text
        await sleep(Number(text) % 5)
        await span('draft', async () => {
          await RunnableLambda.from(() => span('inner', () => text)).invoke('x', { runName: 'named' })
          await RunnableLambda.from(() => span('loose', () => echo.invoke(text))).invoke('x')
        })
        return {}
      },
      write: async ({ messages }) => ({ messages: [await echo.invoke(messages)] }),
    })
    const agent = langchainAgent(graph)
    const cases = await Promise.all(
      Array.from({ length: 20 }, (_, n) => traced(() => span('outer', () => agent(String(n), agentContext())))),
    )
    for (const [n, { spans }] of cases.entries()) {
      expect(outline(spans)).toBe('outer(plan(draft(named(inner) loose(loose/model))) write(write/model))')
      expect(findSpan(spans, 'inner').output).toBe(String(n))
      expect(findSpan(spans, 'write/model').output).toBe(`human:${n}`)
      expect(findSpan(spans, 'loose').output).toBe(`human:${n}`)
    }
  })

  test('plumbing shows only when an error begins in it', async () => {
    const crash = () => {
      throw new Error('bad JSON')
    }
    const own = await ask(langchainAgent(echo.pipe(RunnableLambda.from(crash))))
    expect(outline(own.spans)).toBe('model RunnableLambda!')
    const inherited = await ask(langchainAgent(createAgent({ model: new ScriptedModel(crash), tools: [] })))
    expect(outline(inherited.spans)).toBe('model!')
  })

  test('a timeout aborts the model call, and the trace shows where it hung', async () => {
    let modelSignal = null
    const model = new ScriptedModel((_messages, { signal }) => {
      modelSignal = signal
      return new Promise(() => {})
    })
    const agent = langchainAgent(graphOf({ think: ({ messages }) => model.invoke(messages) }))
    const timer = new CallTimer(300)
    const { error, spans } = await traced(() => timer.run(() => agent('q', agentContext({ signal: timer.signal }))))
    expect(error.name).toBe('TimeoutError')
    expect(modelSignal.aborted).toBe(true)
    expect(stepTotals(spans).flatMap(({ name, error }) => (error ? name : []))).toEqual(['think/model'])
  })
})

describe('failures, through the real ChatOpenAI', () => {
  const completion = (message) => ({
    body: {
      model: 'gpt-4o-mini-2024-07-18',
      choices: [{ finish_reason: 'stop', message: { role: 'assistant', ...message } }],
      usage: { prompt_tokens: 10, completion_tokens: 2, total_tokens: 12 },
    },
  })
  const callOf = (name) =>
    completion({ tool_calls: [{ id: '1', type: 'function', function: { name, arguments: '{"sku":"A"}' } }] })
  const refusal = (status) => ({ status, headers: { 'retry-after-ms': '1' }, body: { error: { message: 'no' } } })
  const modelAt = async (answer) => {
    const { url, requests } = await serve(answer)
    const model = new ChatOpenAI({
      model: 'gpt-4o-mini',
      apiKey: 'none',
      maxRetries: 0,
      configuration: { baseURL: url },
    })
    return { model, requests }
  }

  test('a throttled attempt is retried and leaves only what it paid for', async () => {
    const answers = [callOf('stock'), refusal(429), callOf('stock'), completion({ content: 'Четыре' })]
    const { model } = await modelAt((_request, n) => answers[n - 1])
    const { result, spans } = await ask(langchainAgent(createAgent({ model, tools: [stock] })))
    expect(result).toEqual({ text: 'Четыре', toolCalls: [{ name: 'stock', args: { sku: 'A' } }], contexts: ['A: 4'] })
    expect(outline(spans)).toBe('model stock model stock model')
    expect(spans[0].usage).toEqual({ model: 'gpt-4o-mini-2024-07-18', inputTokens: 10, outputTokens: 2 })
  })

  test('withStructuredOutput makes no tool call', async () => {
    const { model } = await modelAt(() => callOf('extract'))
    const extractor = model.withStructuredOutput(z.object({ sku: z.string() }), { method: 'functionCalling' })
    const { result, spans } = await ask(langchainAgent(extractor), 'q', { history })
    expect(result).toEqual({ text: '{"sku":"A"}', toolCalls: [] })
    expect(outline(spans)).toBe('model')
  })

  test.each([
    [500, 6, false],
    [401, 1, true],
    [404, 1, false],
    [404, 6, true],
  ])('%i from the model in %i cases: setup error %s', async (status, cases, isSetup) => {
    const { model, requests } = await modelAt(() => refusal(status))
    const agent = langchainAgent(createAgent({ model, tools: [] }), { name: `${status}-${cases}` })
    const calls = await Promise.all(Array.from({ length: cases }, (_, n) => ask(agent, 'q', { caseId: `c${n}` })))
    expect(calls.some(({ error }) => error instanceof SetupError)).toBe(isSetup)
    expect(requests).toHaveLength(cases)
  })

  test.each([
    [401, 'sk-in-code-4f9a7c21', (header) => `Incorrect API key provided: ${header.slice(7)}.`],
    [500, 'sk-in-code-77b0e5d3', (header) => `Upstream failed, headers: ${header}`],
  ])('a key that is written in the code is masked when a %i echoes it', async (status, apiKey, echo) => {
    const { url } = await serve(({ headers }) => ({
      status,
      body: { error: { message: echo(headers.authorization) } },
    }))
    const model = new ChatOpenAI({ model: 'm', apiKey, maxRetries: 0, configuration: { baseURL: url } })
    const { error } = await ask(langchainAgent(createAgent({ model, tools: [] }), { name: apiKey.slice(-4) }))
    expect(redact(error.message)).toContain('[redacted]')
    expect(redact(apiKey)).toBe('[redacted]')
  })

  test('a model with no key stops the run and names the variable', async () => {
    onTestFinished(() => vi.unstubAllEnvs())
    for (const name of ['OPENAI_API_KEY', 'OPENAI_ADMIN_KEY']) vi.stubEnv(name, undefined)
    const { url } = await serve(() => refusal(500))
    const model = new ChatOpenAI({ model: 'gpt-4o-mini', configuration: { baseURL: url } })
    const { error } = await ask(langchainAgent(createAgent({ model, tools: [] }), { name: 'keyless' }))
    expect(error).toBeInstanceOf(SetupError)
    expect(error.message).toMatch(/^The model of the agent "keyless" has no key: .*OPENAI_API_KEY/)
  })

  test.each([{ status: 401 }, { code: 'ECONNREFUSED' }])("%o from the agent's own code is its crash", async (facts) => {
    let calls = 0
    const runnable = RunnableLambda.from(() => Promise.reject(Object.assign(new Error(`try ${++calls}`), facts)))
    expect((await ask(langchainAgent(runnable))).error).toMatchObject({ name: 'Error', message: 'try 1' })
  })

  test('an agent may call another of the same name at full concurrency', async () => {
    const options = { name: 'nested', concurrency: 1 }
    const inner = langchainAgent(echo, options)
    const outer = langchainAgent(
      RunnableLambda.from((q) => span('delegate', () => inner(q, agentContext()))),
      options,
    )
    const { result, spans } = await ask(outer)
    expect([result.text, outline(spans)]).toEqual(['human:q', 'delegate(delegate/model)'])
  })
})
