import fc from 'fast-check'
import { expect, test } from 'vitest'
import { costBlocks } from '../../src/report/costs.js'
import { renderMarkdown } from '../../src/report/markdown.js'
import { percentile } from '../../src/stats/percentile.js'
import { checkBudgets, summariseCosts } from '../../src/summary/costs/index.js'
import { areaRun, stepTotal } from '../trace/support.js'

const paid = (name, cost, more = {}) => stepTotal(name, { cost, spent: cost, ...more })
const problems = (results, budgets) => {
  const run = areaRun(results, { budgets })
  return checkBudgets(run.plan, summariseCosts(run))
}

test('a percentile is the least value with that share at or below it', () => {
  const isLeast = (values, percent) => {
    const found = percentile(values, percent)
    const reach = (keep) => values.filter(keep).length * 100 >= percent * values.length
    return reach((value) => value <= found) && !reach((value) => value < found)
  }
  const lists = fc.array(fc.nat(50), { minLength: 1, maxLength: 60 })
  fc.assert(fc.property(lists, fc.integer({ min: 1, max: 100 }), isLeast), { seed: 1 })
})

test('the agent is apart from the judge, and money spent now from the uncached cost', () => {
  const results = Array.from({ length: 20 }, (_, n) => ({
    variant: 'a',
    latencyMs: 900 + n,
    reused: n < 5,
    steps: [stepTotal('search', { durationMs: 600 + n }), paid('write', 0.25, { inputTokens: 100, outputTokens: 10 })],
    judgeSteps: [stepTotal('claims', { cost: 0.5, spent: n < 10 ? 0 : 0.5, inputTokens: 7 })],
  }))
  const run = areaRun([...results, { variant: 'b', steps: [paid('write', 100)] }], { variants: ['a', 'b'] })
  expect(summariseCosts(run, 'b').costPerCase).toBe(100)
  expect(renderMarkdown(costBlocks(summariseCosts(run))).replaceAll('\\', '')).toMatchInlineSnapshot(`
    "|  | step | calls | p50 | p95 | time | tokens in/out | uncached | spent now |
    | --- | --- | --: | --: | --: | --: | --: | --: | --: |
    | agent | search | 20 | 609 ms | 618 ms | 67% |  |  |  |
    |  | write | 20 | 10 ms | 10 ms | 1% | 2,000 / 200 | $5.00 | $3.75 |
    | judge | claims | 20 | 10 ms | 10 ms | 100% | 140 / – | $10.00 | $5.00 |

    agent p50 909 ms, p95 918 ms · $0.25 a case · slowest step search · dearest step write · judge $10.00 uncached · spent now $108.75
    "
  `)
})

test('an unknown price spreads to the totals and leaves no step the dearest', () => {
  const costs = summariseCosts(areaRun([{ steps: [paid('a', 1), paid('b', null)] }]))
  expect(costs).toMatchObject({ costPerCase: null, spentInAll: null, agent: { cost: null, dearest: undefined } })
})

test('step names made from data do not swell the summary', () => {
  const results = Array.from({ length: 500 }, (_, n) => ({ steps: [paid(`fetch ${n}`, n === 400 ? 9 : 1)] }))
  const { agent } = summariseCosts(areaRun(results))
  expect(agent).toMatchObject({ cost: 508, stepsLeftOut: 470, dearest: 'fetch 400' })
  expect(agent.steps.map((step) => step.name)).toContain('fetch 400')
})

test('budgets pass when met exactly and fail when broken', () => {
  const results = [0.1, 0.1, 0.1].map((cost) => ({ steps: [paid('a', cost)], reused: true }))
  expect(problems(results, { p95LatencyMs: 100, costPerCase: 0.1 })).toEqual([])
  expect(problems(results, { p95LatencyMs: 99, costPerCase: 0.09 })).toEqual([
    'research: p95 latency is 100 ms, over the budget of 99 ms.',
    'research: a case costs $0.1, over the budget of $0.09.',
  ])
})

test('missing data cannot pass a cost budget', () => {
  const budgets = { costPerCase: 0.6 }
  expect(problems([{ steps: [paid('a', null)] }], budgets)[0]).toMatch(/"a" is unknown.*`prices`/)
  expect(problems([{ steps: [stepTotal('a')] }], budgets)[0]).toContain('reports no cost')
  const diluted = [{ steps: [paid('a', 1)] }, {}, { status: 'agent_error', steps: [stepTotal('a')] }]
  expect(problems(diluted, budgets)[0]).toContain('costs $1,')
})
