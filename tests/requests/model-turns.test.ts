import { RunnableLambda } from '@langchain/core/runnables'
import { ChatOpenAI } from '@langchain/openai'
import { expect, test } from 'vitest'
import { connect } from '../../src/agents/langchain/call.js'
import { ModelTurns } from '../../src/requests/model-turns.js'
import { requestPolicy } from '../../src/requests/policy.js'
import { simulate, server as startServer, useSimulatedTime } from './simulation.js'

useSimulatedTime()

const completion = { choices: [{ index: 0, message: { role: 'assistant', content: 'ok' }, finish_reason: 'stop' }] }

/** Twelve agents of three 6 s steps, each followed by a judge's request, on one slot. */
async function timeouts(baseURL, adapt) {
  const server = startServer({ slots: 1, seconds: () => 6 })
  const fetch = () => server.handle().then(() => Response.json(completion))
  const model = new ChatOpenAI({ model: 'local', apiKey: 'none', configuration: { baseURL: `${baseURL}/`, fetch } })
  const agent = await adapt(async () => {
    for (let step = 0; step < 3; step++) await model.invoke('Hello')
    return 'done'
  })
  const { errors } = await simulate(12, async () => {
    await agent('Hello', { history: [], signal: new AbortController().signal })
    await requestPolicy(baseURL).run(server.handle)
  })
  return errors.length
}

test('agents of several steps that share one slot with the judge time out unless the adapter has them take turns', async () => {
  expect(await timeouts('http://127.0.0.1:1/a', (steps) => steps)).toBe(12)
  expect(await timeouts('http://127.0.0.1:1/b', (steps) => connect(RunnableLambda.from(steps), {}))).toBe(0)
})

test('a request that never reports its end holds up no other of its agent, and gives up its turn on close', async () => {
  const baseURL = 'http://127.0.0.1:1/c'
  const policy = requestPolicy(baseURL, { concurrency: 1 })
  await policy.run(async () => {})
  const turns = new ModelTurns()
  await turns.handleChatModelStart({ kwargs: { configuration: { baseURL } } }, [], 'run-1')
  await turns.handleChatModelStart({ kwargs: { configuration: { baseURL } } }, [], 'inside-run-1')
  const order = []
  const next = policy.run(async () => order.push('next'))
  await Promise.resolve()
  order.push('close')
  turns.close()
  await next
  expect(order).toEqual(['close', 'next'])
})
