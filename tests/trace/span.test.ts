import { setTimeout as sleep } from 'node:timers/promises'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { JudgeError, RunHalted } from '../../src/core/errors.js'
import { reviewSteps } from '../../src/trace/review.js'
import { snapshot } from '../../src/trace/snapshot.js'
import { findSpan, isSpan, span } from '../../src/trace/span.js'
import { stepTotals } from '../../src/trace/totals.js'
import { outline, traced } from './support.js'

const fail = (message) => () => {
  throw new Error(message)
}

describe('span', () => {
  test('keeps sync code sync, nests across awaits and passes errors on', async () => {
    const { spans, result } = await traced(() =>
      span('outer', async () => {
        expect(span('sync', () => 2, { kind: 'tool', input: 'x' })).toBe(2)
        await Promise.all([span('a', () => sleep(2).then(() => span('a1', () => 1))), span('b', async () => 1)])
        expect(() => span('bad', fail('boom'))).toThrow('boom')
        await expect(span('bad', async () => fail('later')())).rejects.toThrow('later')
        return 'done'
      }),
    )
    expect(result).toBe('done')
    expect(outline(spans)).toBe('outer(sync a(a1) b bad! bad!)')
    expect(findSpan(spans, 'sync')).toMatchObject({ kind: 'tool', input: 'x', output: 2 })
    expect(findSpan(spans, 'bad').error).toBe('later')
    expect([spans[0], { text: 'a' }, 'a', null].map(isSpan)).toEqual([true, false, false, false])
  })

  test('outside a case it only runs the code', () => {
    const promise = Promise.resolve()
    const task = (step) => {
      step.usage({ inputTokens: 1 })
      return promise
    }
    expect(span('a', task)).toBe(promise)
  })

  test('later changes do not rewrite the trace', async () => {
    const list = [1]
    const { spans } = await traced(() => span('a', () => list.push(2) && list, { input: list }).push(3))
    expect(spans[0]).toMatchObject({ input: [1], output: [1, 2] })
  })

  test('usage adds up for one model, and two models are refused', async () => {
    const { spans, error } = await traced(() =>
      span('a', (step) => {
        step.usage({ model: 'm', inputTokens: 5, outputTokens: Number.NaN })
        step.usage({ inputTokens: 2, outputTokens: 1 })
        step.usage({ model: 'other' })
      }),
    )
    expect(spans[0].usage).toEqual({ model: 'm', inputTokens: 7, outputTokens: 1 })
    expect(error.message).toContain('Give each model a span')
  })

  test('a step that hangs reads as failed, with its time so far', async () => {
    const { spans } = await traced(() => void span('hang', () => new Promise(() => {})))
    await sleep(10)
    const [saved] = JSON.parse(JSON.stringify(spans))
    expect(saved.error).toBe('did not finish')
    expect(saved.durationMs).toBeGreaterThan(5)
  })
})

describe('snapshot', () => {
  test('turns what JSON cannot hold into what it can', () => {
    const shared = { n: 1 }
    const value = new (class Order {
      id = 10n ** 20n
      at = new Date(0)
      lines = new Map([[1, new Set(['a'])]])
      file = Buffer.alloc(3)
      twice = [shared, shared, undefined, () => {}]
      self = this
      error = new RangeError('no')
      trap = { toJSON: fail('locked') }
    })()
    expect(snapshot(value)).toStrictEqual({
      id: '100000000000000000000',
      at: '1970-01-01T00:00:00.000Z',
      lines: { 1: ['a'] },
      file: '[3 bytes]',
      twice: [shared, shared, null, null],
      self: '[circular]',
      error: { name: 'RangeError', message: 'no' },
      trap: '[unreadable: locked]',
    })
  })

  test('cuts off endless depth and exponential sharing', () => {
    const deep = Array.from({ length: 50_000 }).reduce((inner) => ({ inner }), {})
    expect(JSON.stringify(snapshot(deep))).toContain('[too deep]')
    const shared = Array.from({ length: 12 }).reduce((inner) => Array(100).fill(inner), 1)
    expect(JSON.stringify(snapshot(shared))).toContain('[too large]')
  })

  test('leaves JSON as it is, and makes JSON of anything', () => {
    fc.assert(
      fc.property(fc.jsonValue(), (value) => JSON.stringify(snapshot(value)) === JSON.stringify(value)),
      { seed: 1 },
    )
    const kinds = { withBigInt: true, withMap: true, withSet: true, withDate: true, withTypedArray: true }
    fc.assert(
      fc.property(fc.array(fc.anything(kinds)), (value) => Array.isArray(JSON.parse(JSON.stringify(snapshot(value))))),
      { seed: 1 },
    )
  })
})

describe('stepTotals', () => {
  const step = (name, startedAt, durationMs, more = {}) => ({ name, kind: 'custom', startedAt, durationMs, ...more })

  test('a step has only the time in which no child ran', () => {
    const children = [step('fetch', 10, 50), step('fetch', 20, 50), step('late', 90, 500)]
    expect(stepTotals([step('outer', 0, 100, { children })]).map((t) => [t.name, t.calls, t.durationMs])).toEqual([
      ['fetch', 2, 100],
      ['late', 1, 500],
      ['outer', 1, 30],
    ])
  })

  test('one unknown price makes the cost unknown, and a cached call spends nothing', () => {
    const [known, unknown, free] = stepTotals([
      step('known', 0, 1, { cost: 2, usage: { inputTokens: 3 } }),
      step('known', 0, 1, { cost: 1, cached: true, usage: { inputTokens: 4 } }),
      step('unknown', 0, 1, { cost: null }),
      step('unknown', 0, 1, { cost: 1 }),
      step('free', 0, 1),
    ])
    expect(known).toMatchObject({ cost: 3, spent: 2, inputTokens: 7 })
    expect(unknown).toMatchObject({ cost: null, spent: null })
    expect(free).not.toHaveProperty('cost')
  })

  test('an error belongs to the step in which it began', async () => {
    const failed = async (task) => stepTotals((await traced(task)).spans).flatMap((t) => (t.error ? t.name : []))
    const inner = () => span('inner', async () => fail('boom')())
    expect(await failed(() => span('outer', inner))).toEqual(['inner'])
    expect(await failed(() => span('outer', () => inner().catch(fail('reworded'))))).toEqual(['inner'])
    const recovers = () => inner().catch(() => span('fallback', () => 1))
    expect(await failed(() => span('outer', () => recovers().then(fail('own'))))).toEqual(['inner', 'outer'])
  })
})

describe('reviewSteps', () => {
  const review = async (grade) => {
    const { spans } = await traced(() => {
      span('terms', () => ['резерв'], { input: 'Где резерв?' })
      span('search', () => [], { input: ['резерв'] })
      span('log', () => {})
    })
    const totals = stepTotals(spans)
    await reviewSteps({ grade }, 'Где резерв?', spans, totals)
    return totals.map((total) => total.review)
  }

  test('the judge reads each input and output, and its own failure blames nobody', async () => {
    const tasks = []
    const reviews = await review(async (task) => {
      tasks.push(task)
      if (task.answer === '[]') throw new JudgeError('unreadable')
      return { score: 1, reason: 'fine' }
    })
    expect(reviews).toEqual([{ score: 1, reason: 'fine' }, undefined, undefined])
    expect(tasks[1].question).toBe('Task: Где резерв?\nStep: search\nStep input: ["резерв"]')
  })

  test('a halt is passed on', async () => {
    await expect(review(() => Promise.reject(new RunHalted('cap')))).rejects.toThrow('cap')
  })
})
