import { appendFileSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { charge, haltIfOverCap, withinCap } from '../../src/cost/cap.js'
import { Ledger } from '../../src/cost/ledger.js'
import { priceSpan } from '../../src/cost/price.js'
import { settleSpans } from '../../src/cost/trace.js'
import { clearHalt, readHalt } from '../../src/scope/halt.js'
import { inScope } from '../../src/scope/scope.js'
import { recordModelCall } from '../../src/trace/model-call.js'

const step = (more) => ({ name: 'step', kind: 'model', startedAt: Date.UTC(2026, 5), durationMs: 1, ...more })
const call = (model, more = {}) =>
  step({ usage: { model, inputTokens: 1e6, cachedInputTokens: 5e5, outputTokens: 1e6, ...more } })

describe('prices', () => {
  test.each([
    ['a listed model, with cached tokens', call('gpt-4o-mini'), {}, 0.075 + 0.0375 + 0.6],
    ['an embedding model', step({ usage: { model: 'text-embedding-3-small', inputTokens: 1e6 } }), {}, 0.02],
    ['an OpenRouter name', step({ usage: { model: 'openai/gpt-4o-mini', inputTokens: 1e6 } }), {}, 0.15],
    ['more cached tokens than tokens', call('gpt-4o-mini', { cachedInputTokens: 9e6 }), {}, 0.075 + 0.6],
    ['an override of a dated name', call('gpt-4o-2024-08-06'), { 'gpt-4o': { input: 2, output: 3 } }, 5],
    ['a cached-input price', call('own'), { own: { input: 2, output: 3, cachedInput: 0 } }, 4],
    ['a tool by the call', step({ kind: 'tool' }), { step: { perCall: 0.01 } }, 0.01],
    ['a free model with no counts', step({ usage: { model: 'own' } }), { own: { input: 0 } }, 0],
    ['a cost that the agent reports', { ...call('own'), cost: 7 }, {}, 7],
  ])('%s', async (_name, span, prices, cost) => {
    const price = await priceSpan(span, prices)
    expect(price).toBeTypeOf('number')
    expect(price).toBeCloseTo(cost, 9)
  })

  test.each([
    ['an unlisted model', call('constructor'), {}],
    ['no model name', call(undefined), {}],
    ['no counts', step({ usage: { model: 'gpt-4o' } }), {}],
    ['no usage', step({}), {}],
    ['no output price', call('own'), { own: { input: 1 } }],
    ['only an output count', step({ usage: { model: 'gpt-4o', outputTokens: 5 } }), {}],
  ])('%s is unknown, not zero', async (_name, span, prices) => {
    expect(await priceSpan(span, prices)).toBeNull()
  })

  test('a plain step, a refused request and a wrapper around a model call have no cost', async () => {
    const spans = [step({ kind: 'tool' }), step({ error: 'HTTP 400' }), step({ children: [call('gpt-4o')] })]
    await settleSpans(spans, undefined)
    expect(spans.map((span) => span.cost)).toEqual([undefined, undefined, undefined])
    expect(spans[2].children[0].cost).toBeGreaterThan(0)
  })
})

describe('the spending cap', () => {
  const startRun = (maxCost) => {
    const runDir = mkdtempSync(join(tmpdir(), 'evalbound-cap-'))
    onTestFinished(() => rmSync(runDir, { recursive: true }))
    return { runDir, maxCost, prices: { step: { perCall: 0.25 } } }
  }

  test("counts the agent, the judge and other workers but not the cache, and outlives a watch's halt", async () => {
    const run = startRun(1)
    await settleSpans([step({})], run)
    const spans = []
    await inScope({ run, spans }, () => Promise.all([step({}), step({ cached: true })].map(recordModelCall)))
    expect(spans.map((span) => span.cost)).toEqual([0.25, 0.25])
    appendFileSync(join(run.runDir, 'spent.bin'), Float64Array.of(0.25))
    haltIfOverCap(run)
    expect(readHalt(run.runDir)).toBeUndefined()

    await settleSpans([step({})], run)
    const halt = { cause: 'spending_cap', message: 'Spending has reached the cap of $1 (EVAL_MAX_COST).' }
    expect(readHalt(run.runDir)).toEqual(halt)
    clearHalt(run.runDir)
    haltIfOverCap(run)
    expect(readHalt(run.runDir)).toEqual(halt)
  })

  async function spend(run, count, costOf) {
    const seen = { spent: 0, peak: 0 }
    let underWay = 0
    const pay = async (index) => {
      seen.peak = Math.max(seen.peak, ++underWay)
      await sleep(5)
      underWay--
      seen.spent += costOf(index)
      charge(run, costOf(index))
    }
    const calls = Array.from({ length: count }, (_, index) => withinCap(run, 'agent', () => pay(index)))
    const ends = await Promise.allSettled(calls)
    return { ...seen, refusals: new Set(ends.flatMap(({ reason }) => reason?.name ?? [])) }
  }

  test.each([
    ['even calls', 0.05, () => 0.01, 0.05],
    ['calls that do not divide it', 1, () => 0.03, 1.02],
    ['calls after a free first one', 0.1, (index) => (index ? 0.01 : 0), 0.1],
  ])('256 %s at once pass it by less than one call', async (_, cap, costOf, total) => {
    const { spent, refusals } = await spend(startRun(cap), 256, costOf)
    expect(spent).toBeCloseTo(total, 9)
    expect([...refusals]).toEqual(['RunHalted'])
  })

  test('a distant cap soon lets calls run side by side, unless other workers have reserved nearly all of it', async () => {
    expect((await spend(startRun(100), 256, () => 0.01)).peak).toBeGreaterThan(100)
    const run = startRun(100)
    appendFileSync(join(run.runDir, 'reserved.bin'), Float64Array.of(1, 99.985, Date.now()))
    expect(await spend(run, 5, (index) => (index ? 0 : 0.01))).toMatchObject({ peak: 1, refusals: new Set() })
  })

  /** Three calls of $1 have ended, and the seven under way take the rest of a $10 cap. */
  async function reserveTheRest(run, laterCost) {
    for (let ended = 0; ended < 3; ended++) await withinCap(run, 'slow', async () => charge(run, 1))
    let end
    const ending = new Promise((resolve) => (end = resolve))
    const slowCall = () => withinCap(run, 'slow', () => ending.then(() => charge(run, laterCost)))
    const calls = Array.from({ length: 7 }, slowCall)
    return () => {
      end()
      return Promise.all(calls)
    }
  }

  test.each([
    ['are refused once the slow ones have spent it', 1, { spent: 0, refusals: new Set(['RunHalted']) }],
    ['go on once the slow ones turn out cheaper', 0.25, { spent: 5, refusals: new Set() }],
  ])('quick calls leave alone what slow calls have reserved, and %s', async (_, laterCost, outcome) => {
    const run = startRun(10)
    const endSlowCalls = await reserveTheRest(run, laterCost)
    const quick = spend(run, 5, () => 1)
    await sleep(100)
    await endSlowCalls()
    expect(await quick).toMatchObject(outcome)
  })

  const skipAMinute = () => {
    const later = performance.timeOrigin + 60_000
    const clock = vi.spyOn(performance, 'timeOrigin', 'get').mockReturnValue(later)
    onTestFinished(() => clock.mockRestore())
  }

  test('a reservation stands while its worker lives', async () => {
    const { runDir } = startRun(10)
    const [own, other] = [new Ledger(runDir), new Ledger(runDir)]
    const reserve = own.openReservation()
    onTestFinished(() => reserve(0))
    reserve(4)
    skipAMinute()
    expect(own.totals()).toEqual({ spent: 0, reserved: 4 })
    expect(other.totals()).toEqual({ spent: 4, reserved: 0 })
    await expect.poll(() => other.totals(), { timeout: 30_000 }).toEqual({ spent: 0, reserved: 4 })
  })

  test.each([
    [7, 3],
    [10, 0],
  ])('a killed worker that had reserved %d of 10 dollars leaves %d to spend', async (reserved, left) => {
    const run = startRun(10)
    appendFileSync(join(run.runDir, 'reserved.bin'), Float64Array.of(1, reserved, Date.now()))
    const spending = spend(run, 20, () => 1)
    await sleep(100)
    skipAMinute()
    expect(await spending).toMatchObject({ spent: left, refusals: new Set(['RunHalted']) })
  })

  test('a call inside another does not wait for the room that the outer one holds', async () => {
    const run = startRun(2)
    const outer = () => withinCap(run, 'agent', () => withinCap(run, 'judge', async () => charge(run, 1)))
    const ends = await Promise.allSettled([outer(), outer(), outer()])
    expect(ends.map(({ status }) => status)).toEqual(['fulfilled', 'fulfilled', 'rejected'])
  })

  test('an unknown price halts a capped run only', async () => {
    const [capped, open] = [startRun(5), startRun(undefined)]
    await settleSpans([{ ...call('own'), name: 'write', cached: true }], capped)
    expect(readHalt(capped.runDir)).toBeUndefined()
    for (const run of [capped, open]) await settleSpans([{ ...call('own'), name: 'write' }], run)
    expect(readHalt(capped.runDir).message).toMatch(/"own" is unknown.*`prices`/)
    expect(readHalt(open.runDir)).toBeUndefined()
  })
})
