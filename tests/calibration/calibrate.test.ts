import { expect, test } from 'vitest'
import { calibrate } from '../../src/calibration/calibrate.js'
import { describeCalibration } from '../../src/calibration/describe.js'
import { SetupError } from '../../src/core/errors.js'
import { offlineJudge } from '../../src/judge/offline/offline-judge.js'
import { renderTerminal } from '../../src/report/terminal.js'
import { startOpenAiServer } from '../support/openai-server.js'
import { createProject, jsonl } from '../support/project.js'

const project = createProject()
const run = (name, content, options = {}, judge = offlineJudge()) => {
  project.write(name, content)
  return calibrate(project.path(name), judge, options)
}
const rows = Array.from({ length: 20 }, (_, index) => ({
  id: `row-${index}`,
  answer: `A reserve lasts ${index % 2 ? 30 : 45} days.`,
  contexts: ['A reserve lasts 30 days.'],
  faithful: index % 2 === 1,
}))

test('a disagreement is listed with its line and reason', async () => {
  const paraphrase = { ...rows[1], answer: 'Holds expire in a month.' }
  const result = await run('a.jsonl', jsonl([...rows, paraphrase, { ...rows[0], faithful: null }]))
  expect(result).toMatchObject({
    metric: 'faithfulness',
    rows: 21,
    leftOut: { unlabelled: 1 },
    cutoff: 0.5,
    confusion: { good: { good: 10, bad: 1 }, bad: { good: 0, bad: 10 } },
    disagreements: [{ line: 21, label: 'good', judged: 'bad', score: 0, reason: expect.stringContaining('Holds') }],
  })
  expect(renderTerminal(describeCalibration(result))).toContain('1 row with no label')
})

test('a spreadsheet with a title, Russian headers and lists of references is read', async () => {
  const csv = `\uFEFFПроверка судьи;;\r\nОтвет;Эталон;Оценка\r\nТридцать дней;"['месяц', '30 дней']";Да\r\n;;\r\n45 дней;30 дней;нет\r\n;30 дней;0\r\n`
  expect(await run('b.csv', csv)).toMatchObject({
    metric: 'answer_correctness',
    confusion: { good: { good: 1 }, bad: { bad: 2 } },
  })
})

test('verdicts are read from the answers, or from the sources when there are none', async () => {
  const replies = 'answer,label\nYes.,есть\nI do not know.,unknown\nPossible with the right settings.,none\nNo.,no\n'
  const read = await run('c.csv', replies)
  expect([read.metric, read.balancedAccuracy.value, read.cutoff]).toEqual(['verdict_accuracy', 1, null])
  const sources =
    'question,context,label\nCan I print labels?,Labels cannot be printed.,no\nIs it free?,Cats purr.,ask\n'
  expect(await run('d.csv', sources)).toMatchObject({ readsSource: true, balancedAccuracy: { value: 1 } })
})

test('judge errors count against the judge and are listed', async () => {
  const judge = offlineJudge()
  const checkClaims = (task) =>
    task.answer.includes('45') ? Promise.reject(new Error('boom')) : judge.checkClaims(task)
  const result = await run('a.jsonl', jsonl(rows), {}, { ...judge, checkClaims })
  expect(result.balancedAccuracy.value).toBe(0.5)
  expect(result.confusion.bad['judge error']).toBe(10)
  expect(result.judgeErrors).toHaveLength(10)
  expect(renderTerminal(describeCalibration(result))).toContain('line 1 (row-0): boom')
})

test('a row that leaves out its contexts is refused, not held against the judge', async () => {
  const file = jsonl([...rows, { ...rows[1], contexts: undefined }])
  await expect(run('slip.jsonl', file)).rejects.toThrow('slip.jsonl:21: the row has no "contexts"')
})

test('a judge that cannot work stops the run', async () => {
  await expect(run('e.csv', 'answer,rubric,label\nHi,Polite,1\nGo,Polite,0\n')).rejects.toThrow(SetupError)
})

test('--limit samples the whole of a sorted file', async () => {
  const sorted = rows.toSorted((a, b) => Number(a.faithful) - Number(b.faithful))
  expect(await run('a.jsonl', jsonl(sorted), { limit: 8 })).toMatchObject({ rows: 8, leftOut: { byLimit: 12 } })
})

test.each([
  ['answer,context,reference,label\na,b,c,1\n', {}, 'Pass --metric with one of: faithfulness, answer_correctness.'],
  ['answer,context,mark\na,b,1\n', {}, 'pass --label'],
  ['answer,context,label\na,b,1\n', { label: 'mark' }, 'no column "mark"'],
  ['answer,context,label\na,b,1\n', { metric: 'faithfullness' }, 'Did you mean "faithfulness"?'],
  ['answer,context,label\na,b,1\n', { metric: 'rubric' }, 'needs a column "rubric"'],
  ['answer,context,label\na,b,1\na,b,0.5\n', {}, 'f.csv:3: the label "0.5"'],
  ['answer,reference,label\na,b,1\na,,0\n', {}, 'f.csv:3: the row has no "reference"'],
  ['answer,context,label\na,b,1\nc,d,yes\n', {}, 'at least two labels'],
  ['answer,context,label,group\na,b,1,x\nc,d,0,x\n', {}, 'one group'],
  ['answer,context,label\n', {}, 'no rows'],
])('refuses %j with %j', async (csv, options, message) => {
  await expect(run('f.csv', csv, options)).rejects.toThrow(message)
})

test('the command prints JSON, and exits 1 on judge errors and 2 with no judge', async () => {
  project.write('cli.jsonl', jsonl(rows.slice(0, 4)))
  const server = await startOpenAiServer({ chat: () => 'Looks right to me' })
  const [offline, model, unset] = await Promise.all([
    project.cli(['calibrate', 'cli.jsonl', '--json'], { EVAL_JUDGE: 'offline' }),
    project.cli(['calibrate', 'cli.jsonl', '--judge', 'tiny'], {
      OPENAI_BASE_URL: server.url,
      OPENAI_API_KEY: 'test-key',
    }),
    project.cli(['calibrate', 'cli.jsonl']),
  ])
  expect([offline.code, JSON.parse(offline.output).kappa.value]).toEqual([0, 1])
  expect([model.code, model.output]).toEqual([1, expect.stringContaining('4 judge errors')])
  expect([unset.code, unset.output]).toEqual([2, expect.stringContaining('--judge')])
})
