import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createProject, jsonl, REPO } from '../support/project.js'

const SUITE = `
import { describe, expect, test } from 'vitest'
import { evalCases, offlineJudge, span } from 'evalbound'

const article = 'A reserve lasts 14 days.'
const judge = offlineJudge()
const agent = async () => {
  await span('search', () => [{ url: 'https://www.help.example/reserves/' }])
  return { text: article, contexts: [article], toolCalls: [{ name: 'search', args: { query: 'Reserves' } }] }
}

describe('support', () => {
  evalCases({ from: 'cases.jsonl', agent, judge }, async ({ reply, expected, step }) => {
    await expect(reply).toBeFaithfulTo(reply.contexts)
    await expect(reply).toMatchReference(expected.reference)
    await expect(reply).toCallTools(expected.calls, expected.rules)
    await expect(step('search')).toRetrieve(['https://help.example/reserves'])
    expect(reply).not.toHaveAtMostWords(3)
  })
})

test('a forgotten await', () => {
  const checkClaims = () => new Promise<[]>((resolve) => setTimeout(resolve, 200, []))
  expect('Unfounded.').toBeFaithfulTo([article], { judge: { ...judge, checkClaims } })
})

export async function types() {
  await expect('').toCallTools(['a', { name: ['b', 'c'], args: { x: expect.any(Number) } }], { ordered: true })
  await expect('').toHaveDate(new Date(), { order: 'day-first', min: 1, metric: { date_accuracy: 'due' } })
  // @ts-expect-error the limit is a number
  await expect('').toHaveAtMostWords('3')
  // @ts-expect-error an option of another matcher
  await expect('').toMatchReference('a', { ordered: true })
  // @ts-expect-error a metric of another matcher
  await expect('').toReturnVerdict('no', { metric: { rubric: 'a' } })
}`

const project = () =>
  createProject({
    'evals/support.eval.ts': SUITE,
    'cases.jsonl': jsonl([
      {
        id: 'stale',
        input: 'How long does a reserve last?',
        expected: {
          reference: 'A reserve lasts 7 days.',
          calls: [{ name: 'search', args: { query: { $pattern: 'reserve' }, limit: { $optional: 5 } } }],
          rules: { forbidden: ['delete'] },
        },
      },
      { id: 'misspelt', input: 'And a hold?', expected: { refrence: 'A hold lasts a day.' } },
    ]),
  })

test('matchers work through a real run', async () => {
  const { vitest, records } = project()
  const { code, output } = await vitest()
  const stale = records().find(({ id }) => id === 'stale')
  expect(stale).toMatchObject({
    status: 'graded',
    judge: 'offline (lexical)',
    scores: {
      faithfulness: { value: 1 },
      tool_arguments: { value: 1 },
      'search.retrieval_f1': { value: 1, step: 'search' },
      word_limit: { value: 1 },
    },
    staleReference: {
      reference: 'A reserve lasts 7 days.',
      claims: [{ evidence: expect.stringContaining('14 days') }],
    },
  })
  expect(stale.scores.answer_correctness.value).toBeLessThan(0.5)
  expect(output).toMatch(/cases\.jsonl:2.*toMatchReference: the reference must be a non-empty string, got undefined/)
  expect(output).toMatch(/Unhandled Rejection.*faithfulness 0 is below min 0\.8/s)
  expect(code).toBe(1)
})

test('importing the package types the matchers', () => {
  const { root, link } = project()
  link('@types/node')
  const options = '--noEmit --strict --skipLibCheck --module nodenext --types node evals/support.eval.ts'.split(' ')
  const tsc = join(REPO, 'node_modules/typescript/bin/tsc')
  expect(execFileSync(process.execPath, [tsc, ...options], { cwd: root, encoding: 'utf8' })).toBe('')
})
