import { ChatOpenAI } from '@langchain/openai'
import { expect, test } from 'vitest'
import { ModelTurns } from '../../src/requests/model-turns.js'
import { requestPolicy } from '../../src/requests/policy.js'
import { simulate, server as startServer, useSimulatedTime } from './simulation.js'

useSimulatedTime()

const completion = { choices: [{ index: 0, message: { role: 'assistant', content: 'ok' }, finish_reason: 'stop' }] }

/** Twelve agents of three 6 s steps, each followed by a judge's request, on one slot. */
async function timeouts(baseURL, handlers) {
  const server = startServer({ slots: 1, seconds: () => 6 })
  const fetch = () => server.handle().then(() => Response.json(completion))
  const model = new ChatOpenAI({ model: 'local', apiKey: 'none', configuration: { baseURL: `${baseURL}/`, fetch } })
  const { errors } = await simulate(12, async () => {
    const callbacks = handlers()
    for (let step = 0; step < 3; step++) await model.invoke('Hello', { callbacks })
    await requestPolicy(baseURL).run(server.handle)
  })
  return errors.length
}

test('agents of several steps that share one slot with the judge time out unless they take turns', async () => {
  expect(await timeouts('http://127.0.0.1:1/a', () => [])).toBe(12)
  expect(await timeouts('http://127.0.0.1:1/b', () => [new ModelTurns()])).toBe(0)
})

test('a request that never reports its end gives up its turn on close', async () => {
  const baseURL = 'http://127.0.0.1:1/c'
  const policy = requestPolicy(baseURL, { concurrency: 1 })
  await policy.run(async () => {})
  const turns = new ModelTurns()
  await turns.handleChatModelStart({ kwargs: { configuration: { baseURL } } }, [], 'run-1')
  const order = []
  const next = policy.run(async () => order.push('next'))
  await Promise.resolve()
  order.push('close')
  turns.close()
  await next
  expect(order).toEqual(['close', 'next'])
})
