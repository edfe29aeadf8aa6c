import { existsSync } from 'node:fs'
import { beforeAll, expect, test } from 'vitest'
import { area, evalFile, passing } from '../support/areas.js'
import { configFile, createProject, jsonl } from '../support/project.js'

const spy = `agent: () => { logCall('called'); return 'yes' }`
const REFUSED = {
  'broken-line': [area('a', `from: 'fixtures/broken.jsonl', ${spy}`), 'fixtures/broken.jsonl:2'],
  'no-file': [area('a', `from: 'fixtures/none.jsonl', ${spy}`), 'fixtures/none.jsonl'],
  empty: [area('a', `from: [], ${spy}`), 'the dataset is empty'],
  threshold: [
    area('a', `from: cases(1), ${spy}, thresholds: { ok: 80 }`),
    'the threshold of ok must be in 0..1, not 80',
  ],
  'misspelt-option': [
    area('a', `from: cases(1), ${spy}, threshold: { ok: 1 }`),
    'no option "threshold". Did you mean "thresholds"?',
  ],
  verdict: [
    area('a', `from: 'fixtures/verdicts.jsonl', ${spy}, thresholds: { verdict_accuracy: 0.5 }`),
    'fixtures/verdicts.jsonl:2: unknown verdict "maybe"',
  ],
  schema: [
    `import { z } from 'zod'\n${area('a', `from: 'fixtures/verdicts.jsonl', ${spy}, schema: z.object({ verdict: z.literal('yes') })`)}`,
    'fixtures/verdicts.jsonl:2: expected.verdict: Invalid input',
  ],
  'no-describe': [`evalCases({ from: cases(1), ${spy} }, () => {})`, 'inside a describe block'],
  crash: [`throw new Error('bad import')`, 'crashed: bad import'],
}
const FAILED = {
  nan: [
    area('nan', 'from: cases(1), agent', `try { score('ok', NaN) } catch {}`),
    'the score of ok must be a number in 0..1, not NaN',
  ],
  assertion: [
    area('assertion', 'from: cases(1), agent', `expect(reply.text).toBe('other')`),
    `"c0" failed: expected '0' to be 'other'`,
  ],
  'wrong-type': [
    area('wrong type', `from: 'fixtures/one.jsonl', agent, judge: offlineJudge()`, 'expect(reply).toAskQuestions(7)'),
    'fixtures/one.jsonl:1: toAskQuestions',
  ],
  'must-pass': [
    area(
      'must pass',
      `from: cases(2, () => ({ tags: ['must-pass'] })), agent: (input) => { if (input) throw new Error('down'); return 'fine' }`,
    ),
    'The agent failed: down',
  ],
  'assertions-only': [
    area(
      'assertions only',
      `from: cases(2), agent: (input) => { if (input) throw new Error('down'); return 'fine' }`,
      `expect(reply.text).toBe('fine')`,
    ),
    'their assertions did not run',
  ],
  soft: [
    area(
      'soft',
      `from: cases(40), agent: async (input) => { await sleep(input % 5); return 'x' }`,
      'expect.soft(input).not.toBe(3)',
    ),
    '"c3" failed',
  ],
  variant: [
    area(
      'variant',
      `from: cases(1), variants: { first: () => '1', other: () => '7' }`,
      `score('ok', Number(reply.text))`,
    ),
    'must be a number in 0..1, not 7',
  ],
  twin: [passing('nan', 1, 1, 0), 'The area "nan" is in'],
}

const project = createProject({
  'vitest.config.ts': configFile('', 'isolate: false, maxWorkers: 1'),
  'fixtures/broken.jsonl': '{"input":"a"}\n{"input":\n',
  'fixtures/one.jsonl': jsonl([{ input: 'a' }]),
  'fixtures/verdicts.jsonl': jsonl([
    { input: 'a', expected: { verdict: 'yes' } },
    { input: 'b', expected: { verdict: 'maybe' } },
  ]),
  ...Object.fromEntries(
    Object.entries({ ...REFUSED, ...FAILED }).map(([name, [source]]) => [`evals/${name}.eval.ts`, evalFile(source)]),
  ),
})
project.link('zod')

let run
beforeAll(async () => {
  run = await project.vitest()
}, 120_000)

test.each(Object.entries({ ...REFUSED, ...FAILED }))('%s is a fault that names its cause', (name, [, cause]) => {
  const faults = project
    .summary()
    .problems.filter(({ file, message }) => `${file} ${message}`.includes(`evals/${name}.eval.ts`))
  expect(faults.map(({ message }) => message).join('\n')).toContain(cause)
})

test('the run fails, and no agent was called on bad input', () => {
  expect(run.code).toBe(1)
  expect(project.summary()).toMatchObject({ status: 'fail', complete: false })
  expect(existsSync(project.path('calls.log'))).toBe(false)
})

test('a score that comes after its case has ended fails the run', async () => {
  const late = createProject({
    'evals/a.eval.ts': evalFile(
      area('a', 'from: cases(1), agent', `score('ok', 1); sleep(5).then(() => score('ok', 0))`),
      'afterAll(() => sleep(50))',
    ),
  })
  expect(await late.vitest()).toMatchObject({ code: 1, output: expect.stringContaining('after its case had ended') })
})

test('a worker that dies fails the run', async () => {
  const dying = createProject({
    'evals/a.eval.ts': evalFile(
      area(
        'a',
        `from: cases(40), concurrency: 1, thresholds: { ok: 0.1 }, agent: (input) => input === 30 ? process.kill(process.pid, 'SIGKILL') : 'fine'`,
      ),
    ),
  })
  expect((await dying.vitest()).code).toBe(1)
  expect(dying.summary().status).toBe('fail')
})
