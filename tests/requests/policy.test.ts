import { describe, expect, test, vi } from 'vitest'
import { RunHalted, SetupError } from '../../src/core/errors.js'
import { HttpError } from '../../src/requests/policy.js'
import { TimeoutError } from '../../src/scope/timer.js'
import { AGENT, freshPolicy, server, simulate, sleep, tooMany, useSimulatedTime } from './simulation.js'

useSimulatedTime()

const withCode = (code) => new TypeError('fetch failed', { cause: Object.assign(new Error(code), { code }) })
const hang = () => new Promise(() => {})

function perMinute(allowance, hinted) {
  let [minute, used] = [-1, 0]
  return () => {
    const now = Date.now()
    if (Math.floor(now / 60_000) !== minute) [minute, used] = [Math.floor(now / 60_000), 0]
    if (++used > allowance) return tooMany(hinted ? String(Math.ceil(60 - (now % 60_000) / 1000)) : undefined)
  }
}

describe('a throttling server loses no case, and the waiting is no part of the latency', () => {
  test.each([
    ['every third request, with Retry-After', (number) => (number % 3 === 2 ? tooMany('2') : undefined), 30],
    ['over four at once, with no hint', (_, open) => (open >= 4 ? tooMany() : undefined), 70],
    ['over one at once, with a bare 503', (_, open) => (open >= 1 ? new HttpError(503) : undefined), 210],
    ['over 50 a minute, with Retry-After', perMinute(50, true), 200],
    ['over 50 a minute, with no hint', perMinute(50, false), 230],
  ])('%s', async (_, refuse, mostSeconds) => {
    const [policy, api] = [freshPolicy(AGENT), server({ refuse })]
    const { errors, latencies, seconds } = await simulate(200, () => policy.run(api.handle))
    expect(errors).toEqual([])
    expect(Math.max(...latencies)).toBeLessThan(1.2)
    expect(seconds).toBeLessThan(mostSeconds)
    expect(api.requests).toBeLessThan(500)
  })

  test('nothing is sent until Retry-After has passed', async () => {
    const sentAt = []
    const refuse = (number) => sentAt.push(Date.now()) && number === 0 && tooMany('7')
    const [policy, api] = [freshPolicy({ concurrency: 1 }), server({ refuse })]
    await simulate(3, () => policy.run(api.handle))
    expect(sentAt[1] - sentAt[0]).toBeGreaterThanOrEqual(7000)
  })
})

describe('a server that cannot serve fails 1,000 cases fast', () => {
  test.each([
    [
      'a wrong key',
      () => new HttpError(401, 'bad key'),
      /refused the request: HTTP 401: bad key\. Check the key\.$/,
      1,
    ],
    ['no credit', () => new HttpError(429, '{"code":"insufficient_quota"}'), /refused the request/, 1],
    ['a daily limit', () => tooMany('7200'), /asks to wait 120 minutes/, 1],
    ['a closed port', () => withCode('ECONNREFUSED'), /cannot be reached: fetch failed \(ECONNREFUSED\)/, 6],
    ['429 for ever', () => tooMany(), /serves no requests/, 120],
  ])('%s', async (_, refuse, message, mostSeconds) => {
    const [policy, api] = [freshPolicy({ setupHint: 'Check the key.' }), server({ refuse })]
    const { errors, seconds } = await simulate(1000, () => policy.run(api.handle))
    expect(errors.filter((error) => error instanceof SetupError)).toHaveLength(1000)
    expect(errors[999].message).toMatch(message)
    expect(api.requests).toBeLessThan(100)
    expect(seconds).toBeLessThan(mostSeconds)
  })

  test('a server that never answers', async () => {
    const [policy, attempt] = [freshPolicy({ timeoutMs: 10_000 }), vi.fn(hang)]
    const { errors, seconds } = await simulate(1000, () => policy.run(attempt))
    expect(errors.filter((error) => error instanceof SetupError)).toHaveLength(1000)
    expect(seconds).toBeLessThan(40)
    expect(attempt.mock.calls[0][0].aborted).toBe(true)
  })

  test('500 for ever costs each case about one request, and retries return once it recovers', async () => {
    let isBroken = true
    const api = server({ refuse: (number) => (isBroken || number % 2 ? new HttpError(500) : undefined) })
    const policy = freshPolicy()
    const { errors } = await simulate(1000, () => policy.run(api.handle))
    expect(errors.filter((error) => error.status === 500)).toHaveLength(1000)
    expect(api.requests).toBeLessThan(1100)

    isBroken = false
    api.requests = 0
    await simulate(1, () => policy.run(api.handle))
    expect((await simulate(1, () => policy.run(api.handle))).errors).toEqual([])
    expect(api.requests).toBe(3)
  })

  test('a few inputs that always fail do not stop the others', async () => {
    const policy = freshPolicy()
    const call = (index) =>
      policy.run(() => sleep(100).then(() => index % 20 === 0 && Promise.reject(new HttpError(500))))
    const { errors } = await simulate(200, call)
    expect(errors.map(({ status }) => status)).toEqual(Array(10).fill(500))
  })
})

describe('an agent gets no second chance', () => {
  test.each([
    ['a crash', () => Promise.reject(new HttpError(500)), HttpError],
    ['a broken connection', () => Promise.reject(withCode('ECONNRESET')), TypeError],
    ['a hang', hang, TimeoutError],
  ])('after %s', async (_, fault, type) => {
    const [policy, attempt] = [freshPolicy(AGENT), vi.fn().mockImplementationOnce(fault).mockResolvedValue('fine')]
    const { errors } = await simulate(1, () => policy.run(attempt))
    expect(errors).toEqual([expect.any(type)])
    expect(attempt).toHaveBeenCalledTimes(1)
  })

  test('a hang that ignores its signal gives up its slot', async () => {
    const policy = freshPolicy({ ...AGENT, concurrency: 1 })
    const { errors, latencies } = await simulate(2, (index) => policy.run(index === 0 ? hang : () => sleep(1000)))
    expect(errors).toHaveLength(1)
    expect(latencies).toEqual([60, 1])
  })
})

test('an error that is not about the connection passes through untouched', async () => {
  const [policy, halted] = [freshPolicy(), new RunHalted('over the cap')]
  const attempt = vi.fn().mockRejectedValue(halted)
  expect((await simulate(1, () => policy.run(attempt))).errors[0]).toBe(halted)
  expect(attempt).toHaveBeenCalledTimes(1)
})
