import { writeXlsx } from 'hucre/xlsx'
import { expect, test } from 'vitest'
import { createProject, jsonl } from '../support/project.js'

const area = (name, from, thresholds, agent, body) => `
import { describe, expect } from 'vitest'
import { evalCases, offlineJudge, recordedAgent } from 'evalbound'
import { writeFileSync } from 'node:fs'
describe('${name}', () => {
  evalCases({ from: '${from}', agent: ${agent}, judge: offlineJudge(), thresholds: ${JSON.stringify(thresholds)} },
    async ({ reply, expected }) => { ${body} })
})`
const verdictArea = (name, from, agent = "() => ({ verdict: 'no' })") =>
  area(name, from, { verdict_accuracy: 0.5 }, agent, 'await expect(reply).toReturnVerdict(expected.verdict)')

test.concurrent('check names every fault of a suite and calls no agent', async () => {
  const agent = "() => writeFileSync('called', '')"
  const project = createProject({
    'evals/a.eval.ts': verdictArea('no-feature', 'fixtures/mixed.csv', agent),
    'evals/b.eval.ts': verdictArea('broken', 'fixtures/broken.yaml', agent),
    'fixtures/mixed.csv':
      'area;input;verdict\nNo feature;Есть ли API?;нет\nno-feature;есть ли api;no\nno-featur;q;yes\n',
    'fixtures/broken.yaml': '- input: a\n  expected: {verdict: no}\n- input: b\n  expected: {verdict: maybe}\n',
  })
  const { code, output } = await project.cli(['check'])
  expect(output).toContain('fixtures/broken.yaml:3: unknown verdict "maybe"')
  expect(output).toContain('no area took 1 row with the area "no-featur". Did you mean "no-feature"?')
  expect(output).toMatch(/mixed.csv:3: .* duplicates the input of fixtures\/mixed.csv:2/)
  expect(output).toContain('could not pass verdict_accuracy: 2 of 2 proves only 0.22, not 0.5. It takes at least 5')
  expect(output).toMatch(/yes +0\n +no +2\n +unknown +0/)
  expect(output).toContain('2 errors, 2 warnings')
  expect(code).toBe(1)
  expect(() => project.read('called')).toThrow()
})

test.concurrent('drafts enter the gate through review, and a RAGAS workbook is graded as recorded', async () => {
  const drafts = [1, 2, 3, 4, 5].map((n) => ({
    id: `d${n}`,
    area: 'no-feature',
    input: `q${n}`,
    expected: { verdict: 'no' },
    draft: true,
  }))
  const fact = 'A reserve lasts for seven days.'
  const rows = [
    ['user_input', 'response', 'retrieved_contexts'],
    ['How long?', fact, `['${fact}']`],
  ]
  const project = createProject({
    'evals/a.eval.ts': verdictArea('no-feature', 'fixtures/a.csv'),
    'evals/b.eval.ts': area(
      'rag',
      'b.xlsx',
      {},
      "recordedAgent('b.xlsx')",
      'await expect(reply).toBeFaithfulTo(reply.contexts)',
    ),
    'fixtures/a.csv': 'input;expected.verdict\nfirst;no\n',
    'fixtures/drafts.jsonl': jsonl(drafts),
    'b.xlsx': await writeXlsx({ sheets: [{ name: 'Cases', rows }] }),
  })
  const review = project.startCli(['review'])
  review.child.stdin.end('a\na\nr\na\na\n')
  expect(await review.done).toMatchObject({
    code: 0,
    output: expect.stringContaining('4 accepted, 1 rejected, 0 left.'),
  })

  const [check, run] = await Promise.all([project.cli(['check']), project.vitest()])
  expect(check).toMatchObject({ code: 0, output: expect.stringContaining('2 areas, 6 cases: 0 errors, 0 warnings.') })
  expect(run.code).toBe(0)
  expect(project.summary().metrics).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ metric: 'verdict_accuracy', n: 5, verdict: 'pass' }),
      expect.objectContaining({ metric: 'faithfulness', n: 1, mean: 1 }),
    ]),
  )
})
