import { expect, test } from 'vitest'
import { startOpenAiServer } from '../support/openai-server.js'
import { createProject } from '../support/project.js'
import { chatJson, entries } from './exports.js'

const PRESENT = ['barcodes', 'discounts', 'returns', 'backups', 'webhooks', 'invoices']
const ABSENT = ['payroll', 'crypto', 'faxes', 'auctions', 'drones', 'lotteries']

const lines = [...PRESENT, ...ABSENT].flatMap((feature, at) => [
  [at * 600, `Client ${at}`, `Do you support ${feature}?`],
  [at * 600 + 9, 'Support', PRESENT.includes(feature) ? 'Yes, we do.' : 'No, we do not.'],
])

const SUITE = `
import { describe, expect } from 'vitest'
import { evalCases, offlineJudge } from 'evalbound'
const agent = (input) => (new RegExp(process.env.KNOWN).test(input) ? 'Yes, it is supported.' : 'No, it is not supported.')
describe('no-feature', () => {
  evalCases({ from: 'fixtures/features.jsonl', agent, judge: offlineJudge(), thresholds: { verdict_accuracy: 0.7 } }, async ({ reply, expected }) => {
    await expect(reply).toReturnVerdict(expected.verdict)
  })
})`

test('an export becomes drafts, and only the accepted ones enter the gate', async () => {
  const server = await startOpenAiServer({
    chat: ({ task, text }) => {
      const answers = task === 'mine_features' ? [...text.matchAll(/(\d+) staff: "(Yes|No)/g)] : []
      const cases = answers.map(([, number, verdict]) => ({ request: [number - 1], answer: [Number(number)], verdict }))
      return { json: { cases, newCategories: [] } }
    },
  })
  const project = createProject({ 'export/result.json': chatJson(entries(lines)), 'evals/features.eval.ts': SUITE })

  const mined = await project.cli(['mine', 'export', '--staff', 'Support', '--model', 'gpt-4o-mini'], server.env)
  expect(mined).toMatchObject({ code: 0, output: expect.stringContaining('Added 12 drafts to fixtures/drafts.jsonl') })
  const [rejected, ...accepted] = project
    .read('fixtures/drafts.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).id)
  const undecided = accepted.pop()
  const reviewed = await project.cli([
    'review',
    '--into',
    'fixtures/features.jsonl',
    '--reject',
    rejected,
    '--accept',
    ...accepted,
  ])
  expect(reviewed.code, reviewed.output).toBe(0)

  const good = await project.vitest([], { KNOWN: PRESENT.join('|') })
  expect(good.code, good.output).toBe(0)
  expect(project.summary().metrics).toContainEqual(
    expect.objectContaining({ metric: 'verdict_accuracy', n: 10, mean: 1, verdict: 'pass' }),
  )
  expect(
    project
      .records()
      .map(({ id }) => id)
      .sort(),
  ).toEqual(accepted.sort())
  expect(project.read('fixtures/features.jsonl')).not.toContain(undecided)

  const saysYesToAll = await project.vitest([], { KNOWN: '.' })
  expect([saysYesToAll.code, project.summary().status]).toEqual([1, 'fail'])
}, 60_000)
