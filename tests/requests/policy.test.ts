import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { SetupError } from '../../src/core/errors.js'
import { HttpError, requestPolicy } from '../../src/requests/policy.js'
import { CallTimer } from '../../src/scope/timer.js'

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms))
const AGENT = { timeoutMs: Infinity, retryInterrupted: false, retryStatuses: [429, 502, 503, 504, 529] }
let endpoints = 0
const freshPolicy = (options) => requestPolicy(`server-${endpoints++}`, options)

beforeEach(() =>
  vi.useFakeTimers({
    toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date', 'performance'],
    loopLimit: 1e7,
  }),
)
afterEach(() => vi.useRealTimers())

/** Runs `count` calls at once in simulated time, each under its own 60 s timer as an agent's is. */
async function simulate(count, call, timeoutMs = 60_000) {
  const start = performance.now()
  const pending = Array.from({ length: count }, async (_, index) => {
    const timer = new CallTimer(timeoutMs)
    const error = await timer
      .run(() => call(index))
      .then(
        () => undefined,
        (reason) => reason,
      )
    return { error, latencyMs: timer.elapsedMs }
  })
  await vi.runAllTimersAsync()
  const calls = await Promise.all(pending)
  return { calls, errors: calls.flatMap(({ error }) => error ?? []), seconds: (performance.now() - start) / 1000 }
}

describe('a server that refuses', () => {
  test('a wrong key fails every waiting request without sending it', async () => {
    const policy = freshPolicy({ setupHint: 'Check the key.' })
    const attempt = vi.fn(() => sleep(50).then(() => Promise.reject(new HttpError(401, 'bad key'))))
    const { errors } = await simulate(500, () => policy.run(attempt))
    expect(errors.filter((error) => error instanceof SetupError)).toHaveLength(500)
    expect(errors[499].message).toMatch(/refused the request: HTTP 401: bad key\. Check the key\./)
    expect(attempt).toHaveBeenCalledTimes(32)
  })

  test('an agent crash is not retried, and a 503 is', async () => {
    const policy = freshPolicy(AGENT)
    const attempt = vi.fn().mockRejectedValueOnce(new HttpError(503)).mockRejectedValue(new HttpError(500))
    const { errors } = await simulate(1, () => policy.run(attempt))
    expect(errors[0].status).toBe(500)
    expect(attempt).toHaveBeenCalledTimes(2)
  })
})
