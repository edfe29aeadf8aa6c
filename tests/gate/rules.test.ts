import { beforeAll, describe, expect, test } from 'vitest'
import { area, areaOf, evalFile, metricOf, passing } from '../support/areas.js'
import { createProject, jsonl } from '../support/project.js'

const failingJudge = `{ ...offlineJudge(), name: 'flaky', async checkClaims({ answer }) {
  if (Number(answer) >= 5) throw new Error('judge is down')
  return [{ text: answer, supported: true }] } }`

const project = createProject({
  'fixtures/mixed.jsonl': jsonl([
    { id: 'a', area: 'mixed', input: 'Где резерв?' },
    { id: 'b', area: 'mixd', input: 'b' },
  ]),
  'evals/rules.eval.ts': evalFile(
    passing('pass', 15, 15, 0.8),
    passing('few cases', 14, 15, 0.8),
    passing('short mean', 11, 15, 0.8),
    passing('fail', 3, 15, 0.8),
    passing('out of reach', 15, 15, 0.9),
    area('tracked', 'from: cases(4), agent', `if (input > 1) score('ok', 0)`),
    area('misspelt', 'from: cases(4), agent, thresholds: { acuracy: 0 }', `score('accuracy', 1)`),
    area('all exempt', 'from: cases(4), agent, thresholds: { ok: 0 }', `exempt('ok', 'n/a')`),
    area(
      'missing',
      'from: cases(10), agent, thresholds: { ok: 0.1 }',
      `if (input < 5) score('ok', 1); if (input > 7) exempt('ok', 'n/a')`,
    ),
    area(
      'agent errors',
      `from: cases(40), timeout: 100, thresholds: { ok: 0.88 }, agent: async (input, { signal }) => {
        if (input === 0) throw new Error('boom')
        if (input === 1) { signal.onabort = () => logCall('aborted'); await new Promise(() => {}) }
        return input === 2 ? undefined : input === 3 ? { answer: 'wrong field' } : 'fine' }`,
      `score('ok', 1); score('extra', 1)`,
    ),
    area('dead agent', `from: cases(3), agent: () => { throw new Error('no route') }`),
    area(
      'judge errors',
      `from: cases(10), agent, judge: ${failingJudge}, thresholds: { faithfulness: 0.7 }`,
      `await expect(reply).toBeFaithfulTo(['context'])`,
    ),
    area(
      'not awaited',
      `from: cases(30), agent: async (input) => { await sleep((input * 7) % 20); return String(input) },
       judge: { ...offlineJudge(), async checkClaims({ answer }) {
         await sleep((answer * 3) % 20); return [{ text: answer, supported: answer % 2 === 0 }] } }`,
      `expect(reply).toBeFaithfulTo(['context'])`,
    ),
    area(
      'units',
      `from: cases(12, (index) => ({ group: index < 8 ? 'chat' : undefined, tags: [index < 8 ? 'ru' : 'en'] })),
       repeats: 2, agent: (input, { repeat }) => String(input === 11 ? repeat : Number(input >= 8))`,
      `score('ok', Number(reply.text))`,
    ),
    area(
      'queued',
      `from: cases(12), concurrency: 1, timeout: 1000, agent: async () => { await sleep(100); return 'fine' }`,
    ),
    area(
      'side by side',
      `from: cases(100), concurrency: 100, timeout: 5000, agent: (() => { let waiting = 0; let go; const all = new Promise((r) => (go = r))
        return async () => { if (++waiting === 100) go(); await all; return 'fine' } })()`,
    ),
    area(
      'throttled',
      `from: cases(70), agent: (() => { let underWay = 0; const seen = new Set()
        return async (input, { history }) => {
          history.push({ role: 'user', content: 'again' })
          if (input % 30 === 0 && seen.size < seen.add(input).size)
            throw Object.assign(new Error('slow down'), { status: 429, headers: { 'retry-after-ms': '20' } })
          const atOnce = ++underWay; await sleep(20); underWay--
          return JSON.stringify({ atOnce, turns: history.length }) } })()`,
    ),
    area(
      'warm cache',
      `from: cases(450), agent: (() => { let underWay = 0; let isThrottled = true
        return async (input) => {
          if (input < 130) return '0'
          if (isThrottled) {
            isThrottled = false
            throw Object.assign(new Error('slow down'), { status: 429, headers: { 'retry-after-ms': '20' } })
          }
          const atOnce = ++underWay; await new Promise(setImmediate); await new Promise(setImmediate); underWay--
          return String(atOnce) } })()`,
    ),
    area(
      'synchronous',
      `from: cases(20), agent: (input) => { const until = Date.now() + (input === 10 ? 300 : 0); while (Date.now() < until); return 'fine' }`,
    ),
    area(
      'own judge call',
      `from: cases(10), agent, judge: ${failingJudge}`,
      `score('ok', (await context.judge.checkClaims({ answer: reply.text, contexts: [] })).length)`,
    ),
    `describe('frozen', () => { beforeAll(() => { vi.useFakeTimers(); return () => vi.useRealTimers() })
      ${area('fake timers', 'from: cases(2), timeout: 50, agent: (input) => (input ? new Promise(() => {}) : "fine")')} })`,
    area('blind', `from: cases(1, () => ({ expected: 'secret' })), agent: (...args) => JSON.stringify(args)`),
    area('mixed', `from: 'fixtures/mixed.jsonl', agent`),
    area(
      'markup',
      `from: cases(20), agent, thresholds: { ok: 0.9 }`,
      `score('ok', 0, '<b>x</b> | \\u001b[2J [a](b)\\n::error::x')`,
    ),
    area(
      'variants',
      `from: cases(40), thresholds: { ok: 0.8 }, variants: { current: () => '1', worse: (input) => String(input % 2), broken: () => 'x' }`,
      `expect(reply.text).not.toBe('x'); score('ok', Number(reply.text))`,
    ),
    area(
      'over budget',
      `from: cases(2), budgets: { p95LatencyMs: 5 }, agent: async () => { await sleep(30); return 'slow' }`,
    ),
  ),
})

let run
let summary
beforeAll(async () => {
  run = await project.vitest(['--testTimeout=50'])
  summary = project.summary()
}, 120_000)

describe('verdicts', () => {
  test('a run with a metric that did not pass exits 1 and still writes its reports', () => {
    expect(run.code).toBe(1)
    expect(summary).toMatchObject({ version: 1, status: 'fail', complete: true })
    expect(project.read('reports/latest/summary.md')).toContain('| pass | ok | 15 | 1.00 | 0.81–1.00 |')
    expect(project.records().filter((record) => record.area === 'fail')).toHaveLength(15)
  })

  test('pass: the lower bound reaches the threshold', () => {
    expect(metricOf(summary, 'pass')).toMatchObject({ n: 15, mean: 1, upper: 1, threshold: 0.8, verdict: 'pass' })
    expect(metricOf(summary, 'pass').lower).toBeCloseTo(0.81896, 4)
  })

  test('inconclusive: says how many cases would settle it, or that the mean is short', () => {
    expect(metricOf(summary, 'few cases')).toMatchObject({
      verdict: 'inconclusive',
      explanation: expect.stringMatching(/About \d+ cases/),
    })
    expect(metricOf(summary, 'short mean')).toMatchObject({
      verdict: 'inconclusive',
      explanation: expect.stringContaining('mean itself is short'),
    })
  })

  test('fail: shows the worst cases with reasons and the command that re-runs one', () => {
    expect(metricOf(summary, 'fail').verdict).toBe('fail')
    expect(run.output).toMatch(
      /fail › ok: fail[\s\S]*?c10: 10\s+reason 10[\s\S]*?npx vitest run evals\/rules.eval.ts -t ' c10\$'/,
    )
  })

  test('a threshold that perfect scores could not pass is warned of', () => {
    expect(run.output).toContain('15 of 15 proves only 0.82, not 0.9. It takes at least 29')
  })

  test('a tracked metric covers the cases that scored it', () => {
    expect(metricOf(summary, 'tracked')).toMatchObject({ n: 2, mean: 0, threshold: null, verdict: 'tracked' })
  })

  test('a threshold with no scores fails, even at 0, and names the near spelling', () => {
    expect(metricOf(summary, 'misspelt', 'acuracy')).toMatchObject({
      verdict: 'fail',
      explanation: expect.stringContaining('"accuracy"'),
    })
    expect(metricOf(summary, 'all exempt')).toMatchObject({ verdict: 'fail', n: 0, exempt: 4 })
  })

  test('a broken budget is a fault', () => {
    expect(summary.problems).toContainEqual(
      expect.objectContaining({ message: expect.stringMatching(/^over budget: p95 latency/) }),
    )
  })
})

describe('no case vanishes', () => {
  test('a missing score counts as 0, and an exempt case is left out and counted', () => {
    expect(metricOf(summary, 'missing')).toMatchObject({ n: 8, mean: 5 / 8, missing: 3, exempt: 2 })
  })

  test('an agent that throws, hangs or returns no reply scores 0 on gated and tracked metrics', () => {
    for (const metric of ['ok', 'extra']) {
      expect(metricOf(summary, 'agent errors', metric)).toMatchObject({ n: 40, mean: 0.9, agentErrors: 4 })
    }
    expect(metricOf(summary, 'agent errors').worst.map(({ reason }) => reason)).toEqual([
      'agent error: boom',
      'agent error: no reply within 100 ms',
      expect.stringContaining('returned undefined'),
      expect.stringContaining('returned { answer }'),
    ])
    expect(project.read('calls.log')).toBe('aborted\n')
  })

  test('when errors alone decide, it says so and how to resume', () => {
    expect(metricOf(summary, 'agent errors').explanation).toMatch(/Errors alone.*EVAL_RESUME=1/)
    expect(metricOf(summary, 'few cases').explanation).not.toContain('Errors alone')
  })

  test('an area with no successful reply fails, though it gates nothing', () => {
    expect(run.output).toContain('dead agent: the agent gave no successful reply. The first error, in "c0": no route')
  })

  test('a judge error is 0 in the mean and lower bound, and 1 in the upper', () => {
    const metric = metricOf(summary, 'judge errors', 'faithfulness')
    expect(metric).toMatchObject({
      n: 10,
      mean: 0.5,
      upper: 1,
      judgeErrors: 5,
      agentErrors: 0,
      verdict: 'inconclusive',
    })
    expect(metric.lower).toBeCloseTo(0.2224, 3)
    expect(areaOf(summary, 'judge errors').judge).toBe('flaky')
  })

  test("a failure of the body's own call to the judge is a judge error too", () => {
    expect(metricOf(summary, 'own judge call')).toMatchObject({ n: 10, mean: 0.5, upper: 1, judgeErrors: 5 })
  })

  test("fake timers do not stop the agent's clock", () => {
    expect(metricOf(summary, 'fake timers')).toMatchObject({ n: 2, agentErrors: 1 })
  })

  test('a matcher that was not awaited still scores its own case', () => {
    const records = project.records().filter((record) => record.area === 'not awaited')
    expect(records).toHaveLength(30)
    for (const { input, scores } of records) expect(scores.faithfulness.value).toBe(input % 2 === 0 ? 1 : 0)
  })

  test('rows that no area took are reported', () => {
    expect(summary.warnings).toContain(
      'fixtures/mixed.jsonl: no area took 1 row with the area "mixd". Did you mean "mixed"?',
    )
  })
})

describe('units', () => {
  test('repeats average into their case and a group into one unit', () => {
    expect(metricOf(summary, 'units')).toMatchObject({ n: 5, cases: 12, mean: 0.7, caseMean: 3.5 / 12 })
    expect(run.output).toContain('the group "chat" holds 8 of 12 cases')
  })

  test('flaky cases and slices are listed', () => {
    const { consistency, slices } = metricOf(summary, 'units')
    expect(consistency).toEqual({ passEveryRepeat: 3 / 12, flaky: ['c11'] })
    expect(slices).toMatchObject([
      { by: 'tag', name: 'ru', n: 1, mean: 0 },
      { by: 'tag', name: 'en', n: 4, mean: 0.875 },
    ])
  })
})

describe('running cases', () => {
  test("neither Vitest's timeout nor the agent's runs while a case is queued", () => {
    expect(metricOf(summary, 'queued')).toMatchObject({ n: 12, mean: 1, agentErrors: 0 })
  })

  test("as many cases run at once as asked for, whatever Vitest's own cap", () => {
    expect(metricOf(summary, 'side by side')).toMatchObject({ n: 100, mean: 1 })
  })

  test('a plain function has at most 32 calls at once, and one that is throttled is made again from a fresh input', () => {
    expect(metricOf(summary, 'throttled')).toMatchObject({ n: 70, mean: 1, agentErrors: 0 })
    const replies = project.records().flatMap(({ area, reply }) => (area === 'throttled' ? JSON.parse(reply.text) : []))
    expect(Math.max(...replies.map(({ atOnce }) => atOnce))).toBeLessThanOrEqual(32)
    expect(new Set(replies.map(({ turns }) => turns))).toEqual(new Set([1]))
  })

  test('a function whose first replies came from a cache is still paced, and made again when throttled', () => {
    expect(metricOf(summary, 'warm cache')).toMatchObject({ n: 450, mean: 1, agentErrors: 0 })
    const last = project.records().filter(({ area, input }) => area === 'warm cache' && input >= 400)
    expect(Math.max(...last.map(({ reply }) => Number(reply.text)))).toBeLessThanOrEqual(32)
  })

  test("a synchronous agent's latency holds no other case's work", () => {
    const slow = project.records().filter(({ area, latencyMs }) => area === 'synchronous' && latencyMs >= 299)
    expect(slow.map(({ id }) => id)).toEqual(['c10'])
  })

  test('the agent never sees what is expected', () => {
    const { reply } = project.records().find((record) => record.area === 'blind')
    expect(JSON.parse(reply.text)).toEqual([0, { history: [], caseId: 'c0', repeat: 0, signal: {} }])
  })

  test('only the first variant is gated, and the others are compared with it', () => {
    expect(metricOf(summary, 'variants')).toMatchObject({ n: 40, mean: 1, verdict: 'pass' })
    const [, worse, broken] = areaOf(summary, 'variants').variantResults
    expect(worse.metrics[0]).toMatchObject({ mean: 0.5, change: { delta: -0.5, verdict: 'regressed' } })
    expect(broken.metrics[0]).toMatchObject({ mean: 0, errors: 40 })
    expect(summary.problems.filter(({ isVitestFailure }) => isVitestFailure)).toEqual([])
  })

  test('markup in a reason stays text', () => {
    expect(run.output).toContain('<b>x</b> | \\u001b[2J [a](b) ::error::x')
    expect(project.read('reports/latest/summary.md')).toContain('&lt;b&gt;x&lt;/b&gt; \\| \\\\u001b\\[2J \\[a\\](b)')
  })
})
