import { describe, expect, test } from 'vitest'
import { mean } from '../../src/core/collections.js'
import { requestPolicy } from '../../src/requests/policy.js'
import { inScope } from '../../src/scope/scope.js'
import { percentile } from '../../src/stats/percentile.js'
import { seededRandom } from '../../src/stats/random.js'
import { AGENT, compute, freshPolicy, server, simulate, sleep, tooMany, useSimulatedTime } from './simulation.js'

useSimulatedTime()

/** Log-normal times around `median` seconds, none of which would time out by itself. */
function varied(median, spread, seed) {
  const random = seededRandom(seed)
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random())
  return () => Math.min(55, median * Math.exp(spread * normal()))
}

async function run(count, options, policyOptions = AGENT) {
  const [policy, api] = [freshPolicy(policyOptions), server(options)]
  return { api, ...(await simulate(count, () => policy.run(api.handle))) }
}

describe('time in a server’s own queue times no call out', () => {
  test.each([
    ['one slot, 3 s a call', 60, { slots: 1, seconds: () => 3 }],
    ['one slot, 45 s of the 60 allowed', 34, { slots: 1, seconds: () => 45 }],
    ['one slot and only three cases', 3, { slots: 1, seconds: () => 25 }],
    ['one slot that first loads its model', 60, { slots: 1, seconds: (number) => (number === 0 ? 30 : 3) }],
    ['one slot, varied times', 60, { slots: 1, seconds: varied(8, 0.5, 1) }],
    ['four slots, varied times', 100, { slots: 4, seconds: varied(12, 0.4, 2) }],
    ['16 slots, 20 s a call', 200, { slots: 16, seconds: varied(20, 0.5, 1) }],
    ['16 slots, 35 s a call', 200, { slots: 16, seconds: varied(35, 0.15, 1) }],
    ['24 slots, 35 s a call', 200, { slots: 24, seconds: varied(35, 0.15, 2) }],
    ['40 slots, which the limit outgrows', 200, { slots: 40, seconds: varied(20, 0.5, 1) }],
  ])('%s', async (_, count, options) => {
    const { api, errors } = await run(count, options)
    expect(errors).toEqual([])
    expect(api.requests).toBe(count)
  })

  test('nor when a full backlog lets later requests in first', async () => {
    const [policy, api] = [freshPolicy(AGENT), server({ slots: 1, seconds: () => 4 })]
    const call = (index) => policy.run(() => sleep(index === 7 ? 3000 : 0).then(api.handle))
    const { errors, latencies } = await simulate(32, call)
    expect(errors).toEqual([])
    expect(Math.min(...latencies)).toBeGreaterThanOrEqual(4)
  })

  test('nor when a short backlog lets most of them in out of order', async () => {
    const [policy, api] = [freshPolicy(AGENT), server({ slots: 1, seconds: () => 4 })]
    const call = (index) => policy.run(() => sleep(index < 6 ? 0 : (32 - index) * 1000).then(api.handle))
    expect((await simulate(32, call)).errors).toEqual([])
  })

  test.each([
    [1, 3],
    [2, 8],
    [4, 20],
  ])('nor when the network shuffles the burst, on %i slots of %i s', async (slots, work) => {
    const [policy, api, random] = [
      freshPolicy(AGENT),
      server({ slots, seconds: varied(work, 0.3, 1) }),
      seededRandom(2),
    ]
    const { errors } = await simulate(100, () => policy.run(() => sleep(random() * 50).then(api.handle)))
    expect(errors).toEqual([])
  })

  test('nor when one call of the queue runs away', async () => {
    const [policy, api] = [freshPolicy(AGENT), server({ slots: 1, seconds: (number) => (number === 4 ? 61 : 5) })]
    expect((await simulate(32, () => policy.run(api.handle))).errors).toHaveLength(1)
  })

  test('nor a judge’s attempt, so no request is sent twice', async () => {
    const { api, errors } = await run(60, { slots: 1, seconds: () => 10 }, { timeoutMs: 30_000 })
    expect(errors).toEqual([])
    expect(api.requests).toBe(60)
  })

  test('the limit settles at the server’s width, where latency is the time of the work', async () => {
    const { latencies, seconds } = await run(400, { slots: 4, seconds: () => 2 })
    expect(percentile(latencies.slice(32), 90)).toBeLessThan(2.2)
    expect(Math.min(...latencies)).toBeCloseTo(2, 1)
    expect(seconds).toBeLessThan(1.2 * 200)
  })

  test('a server that has shown many slots is not searched from one', async () => {
    const { api, seconds } = await run(200, { slots: 16, seconds: varied(20, 0.3, 1) })
    expect(seconds).toBeLessThan((1.3 * 200 * mean(api.workSeconds)) / 16)
  })
})

describe('a parallel server is not mistaken for a queue', () => {
  test.each([0, 0.15, 0.5, 1])(
    'with a spread of %s it keeps 32 or more in flight and its true latency',
    async (spread) => {
      for (let seed = 1; seed <= 3; seed++) {
        const { api, latencies, seconds } = await run(200, { seconds: varied(3, spread, seed) })
        expect(api.peak).toBeGreaterThanOrEqual(32)
        expect(mean(latencies) / mean(api.workSeconds)).toBeGreaterThan(0.97)
        expect(seconds).toBeLessThan((200 * mean(api.workSeconds)) / 32 + Math.max(...api.workSeconds))
      }
    },
  )

  test('nor is our own busy event loop', async () => {
    const [policy, api] = [freshPolicy(AGENT), server({ seconds: () => 0.2 })]
    const { latencies, seconds } = await simulate(64, () => policy.run(() => api.handle().then(() => compute(20))))
    expect(latencies[31]).toBeCloseTo(0.2 + 32 * 0.02)
    expect(seconds).toBeCloseTo(0.2 + 64 * 0.02)
  })

  test('calls that merely take ever longer keep their true latency', async () => {
    const { api, latencies } = await run(32, { seconds: (number) => number + 1 })
    expect(latencies).toEqual(api.workSeconds)
  })

  test.each([1, 2, 5])('calls that are too slow time out, though %i quick ones came first', async (quick) => {
    const { errors } = await run(32, { seconds: (number) => (number < quick ? number + 1 : 90) })
    expect(errors).toHaveLength(32 - quick)
  })

  test('a slow tail still times out', async () => {
    const slowest = (number) => (number % 10 === 3 ? 75 : undefined)
    const usual = varied(15, 0.5, 1)
    expect((await run(200, { seconds: (number) => slowest(number) ?? usual() })).errors).toHaveLength(20)
  })

  test.each([
    [80, 20],
    [200, 20],
    [200, 3],
  ])('so does the slow second half of %i cases, after a first half of about %i s', async (count, median) => {
    const quick = varied(median, 0.3, 1)
    const { errors } = await run(count, { seconds: (number) => (number < count / 2 ? quick() : 70 + (number % 7)) })
    expect(errors).toHaveLength(count / 2)
  })

  test('calls that hang after one quick reply all time out, and soon', async () => {
    const policy = freshPolicy(AGENT)
    const { errors, seconds } = await simulate(32, (index) =>
      policy.run(() => (index ? new Promise(() => {}) : sleep(1000))),
    )
    expect(errors).toHaveLength(31)
    expect(seconds).toBeLessThan(125)
  })

  test('and so do a judge’s attempts', async () => {
    const policy = freshPolicy({ timeoutMs: 10_000, retryInterrupted: false })
    const { errors, seconds } = await simulate(32, (index) =>
      policy.run(() => (index ? new Promise(() => {}) : sleep(1000))),
    )
    expect(errors).toHaveLength(31)
    expect(seconds).toBeLessThan(20)
  })
})

describe('the limit grows past 32', () => {
  const JUDGE = {}

  test.each([
    ['a judge’s at once', JUDGE, 200, 2],
    ['an agent’s by doubling', AGENT, 32 + 64 + 128 + 256 * 2, 5],
  ])('%s', async (_, policy, count, rounds) => {
    const { api, seconds } = await run(count, { seconds: () => 0.2 }, policy)
    expect(seconds).toBeCloseTo(rounds * 0.2)
    expect(api.peak).toBe(Math.min(256, count - 32))
  })

  test.each([0.15, 0.5])('when times vary by %s', async (spread) => {
    expect((await run(600, { seconds: varied(2, spread, 1) }, JUDGE)).api.peak).toBe(256)
  })

  test.each([
    [Infinity, 300],
    [1, 48],
  ])('at once to an area’s concurrency, which on %s slots loses no case', async (slots, count) => {
    const [policy, api] = [freshPolicy(AGENT), server({ slots, seconds: () => 2 })]
    const { errors, seconds } = await simulate(count, () =>
      inScope({ concurrency: count }, () => policy.run(api.handle)),
    )
    expect([errors, seconds]).toEqual([[], slots === 1 ? count * 2 : 2])
  })

  test('never past an explicit concurrency, even one that a later policy sets', async () => {
    expect((await run(400, {}, { concurrency: 40 })).api.peak).toBe(40)
    const [api, name] = [server({}), 'shared']
    await simulate(100, () => requestPolicy(name).run(api.handle))
    api.peak = 0
    await simulate(100, () => requestPolicy(name, { concurrency: 3 }).run(api.handle))
    expect(api.peak).toBe(3)
  })

  test.each([1, 8, 16])('not on a server of %i slots', async (slots) => {
    expect((await run(300, { slots, seconds: varied(1, 0.15, 1) }, JUDGE)).api.peak).toBe(32)
  })

  test.each([
    ['a judge', JUDGE, 2],
    ['an agent', AGENT, 2],
    ['a slow agent', AGENT, 25],
  ])('and comes back for %s on 40 slots, with no case lost', async (_, policy, work) => {
    const { api, errors, latencies, seconds } = await run(1200, { slots: 40, seconds: () => work }, policy)
    expect([errors, api.requests]).toEqual([[], 1200])
    expect(Math.max(...latencies.slice(-200))).toBeCloseTo(work)
    expect(seconds).toBeLessThan(1.1 * (1200 / 32) * work)
  })

  test('and comes back when the server turns the extra requests away', async () => {
    const refuse = (_, open) => (open >= 50 ? tooMany() : undefined)
    const { api, errors, seconds } = await run(1000, { refuse }, JUDGE)
    expect(errors).toEqual([])
    expect(api.requests).toBeLessThan(1300)
    expect(seconds).toBeLessThan(1000 / 32)
  })
})
