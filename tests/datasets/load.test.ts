import { describe, expect, test } from 'vitest'
import { InputError } from '../../src/core/errors.js'
import { checkExpected } from '../../src/datasets/expected.js'
import { loadCases } from '../../src/datasets/load.js'
import { recordedAgent } from '../../src/datasets/recorded.js'
import { readText } from '../../src/datasets/text.js'
import { inScope } from '../../src/scope/scope.js'
import { jsonl } from '../support/project.js'
import { bare, load, scratch } from './scratch.js'

describe('no row is dropped silently', () => {
  test.each([
    [[{ imput: 'a' }], /c.jsonl:1: unknown field "imput". Did you mean "input"/],
    [[{ input: 'a' }, { input: 'b', expcted: 1 }], /c.jsonl:2: .*"expcted". Did you mean "expected"/],
    [[{ input: 'a', gruop: 'g' }], /Did you mean "group"/],
    [[{ input: 'a', darft: true }], /Did you mean "draft"/],
    [
      [
        { id: 1, input: 'a' },
        { id: '1', input: 'b' },
      ],
      /c.jsonl:2: the id "1" is repeated: c.jsonl:1/,
    ],
    [[{ input: 'a' }, { input: 'a', note: 'again' }], /c.jsonl:2: this row is a duplicate of c.jsonl:1/],
    [[{ id: 2 ** 60, input: 'a' }], /lost digits/],
    [[{ input: 'a', draft: 'maybe' }], /"draft" must be true or false/],
    [[{ input: 'a', history: [{ role: 'boss', content: 'x' }] }], /"history" must be a list/],
    [[{ question: 'a', user_input: 'b' }], /gives input, and so does another field/],
    [['text'], /c.jsonl:1: a row must be an object/],
    [[], /the dataset is empty/],
    [[{ input: 'a', draft: true }], /empty.*1 draft/],
    [
      [
        { input: 'a', area: 'rags' },
        { input: 'b', area: 'tools' },
      ],
      /no row has the area "rag".*"tools". Did you mean "rags"/,
    ],
  ])('%j', (rows, message) => {
    expect(() => load('c.jsonl', jsonl(rows))).toThrow(message)
  })

  test('names several faults at once, up to a limit', () => {
    expect(() => load('c.jsonl', '{"input":\n\n{"imput":1}\n')).toThrow(
      /^c.jsonl:1: not valid JSON.*\nc.jsonl:3: unknown/,
    )
    expect(() => load('c.jsonl', '{}\n'.repeat(25))).toThrow(/c.jsonl:20: .*\n… and 5 more problems$/)
  })

  test('refuses a file that it cannot take', () => {
    const project = scratch({ 'c.txt': 'x', 'big.yaml': Buffer.alloc(21 << 20) })
    expect(() => project.load('gone.jsonl')).toThrow(/gone.jsonl: no such file/)
    expect(() => project.load('c.txt')).toThrow(/unknown format/)
    expect(() => project.load('big.yaml')).toThrow(/21 MB is over the limit of 20 MB/)
    expect(() => project.load(undefined)).toThrow(InputError)
  })

  test('refuses text that is not UTF-8, with its line and the fix', () => {
    const cp1251 = Buffer.concat([Buffer.from('input\r\nда\r\n'), Buffer.from([0xed, 0xe5, 0xf2])])
    const { root, load } = scratch({ 'c.csv': cp1251, 'wide.txt': Buffer.from('\uFEFFa', 'utf16le') })
    expect(() => load('c.csv')).toThrow(/c.csv:3: the text is not valid UTF-8. Save the file again as UTF-8/)
    expect(() => readText(`${root}/wide.txt`)).toThrow(/wide.txt:1: the text is not valid UTF-8/)
  })
})

test('extra fields are fine', () => {
  const extras = {
    labelledBy: 'rules',
    source: {},
    note: 'x',
    output: 'y',
    uid: 1,
    task: 't',
    rejected: 'z',
    question: 'q',
  }
  expect(bare(load('c.jsonl', jsonl([{ id: 'a', input: 'x', ...extras }])))).toEqual([{ id: 'a', input: 'x' }])
})

test('a mixed file routes rows by area, and counts drafts and the rows of other areas', () => {
  const rows = [
    { id: 'a', input: 1, area: 'No Feature' },
    { id: 'b', input: 2, area: 'tools' },
    { id: 'c', input: 3, area: ' no_feature ' },
    { id: 'd', input: 4 },
    { id: 'e', input: 5, area: 'no-feature', draft: true },
    { id: 'f', input: 6, area: 'no-feature', draft: true, reviewed: 'rejected' },
  ]
  const { info, cases } = load('c.jsonl', jsonl(rows), 'no-feature')
  expect(cases.map(({ id, origin }) => `${id} ${origin.file}:${origin.line}`)).toEqual(['a c.jsonl:1', 'c c.jsonl:3'])
  expect(info).toEqual({
    name: 'c.jsonl',
    file: 'c.jsonl',
    drafts: 1,
    rowsByArea: { 'No Feature': 2, tools: 1, '': 1 },
  })
})

test('a derived id survives a corrected reference, and tells apart rows that share an input', () => {
  const first = (rows) => load('c.jsonl', jsonl(rows)).cases[0]
  const [before, after] = [first([{ input: 'q', expected: 'a' }]), first([{ input: 'q', expected: 'b' }])]
  expect(after.id).toBe(before.id)
  expect(after.fingerprint).not.toBe(before.fingerprint)
  const { cases } = load('c.jsonl', jsonl(['a', 'b'].map((expected) => ({ input: 'q', expected }))))
  expect(cases[0].id).not.toBe(cases[1].id)
})

test('arrays and sources follow the same rules, and keep asymmetric matchers', () => {
  const options = { root: '/', area: 'tools' }
  const expected = { calls: [{ name: 'stock', args: { sku: expect.any(String) } }] }
  expect(loadCases([{ input: 'a', expected }], options).cases[0].expected).toBe(expected)
  expect(() => loadCases([{ input: 'a' }, null], options)).toThrow(/"tools", case 2: a case must be an object/)
  const source = { name: 'remote', load: () => ({ rows: [{ input: 'a' }], remoteId: 'r1' }) }
  expect(loadCases(source, options).info).toEqual({ name: 'remote', remoteId: 'r1' })
})

describe('RAGAS columns', () => {
  const reply = { text: 'A', contexts: ["it's, one", 'two'] }
  test.each([
    ['c.jsonl', jsonl([{ user_input: 'Q', reference: 'R', response: 'A', retrieved_contexts: reply.contexts }])],
    ['c.json', jsonl([{ question: 'Q', ground_truths: ['R'], answer: 'A', contexts: reply.contexts }])],
    ['c.csv', `,question,contexts,answer,ground_truth,faithfulness\n0,Q,"[""it's, one"", 'two']",A,R,0.5\n`],
    ['c.tsv', `question\tcontexts\tanswer\tground_truths\nQ\t["it's, one","two"]\tA\t['R']\n`],
  ])('%s loads as it is, and its recorded reply can be graded', (file, content) => {
    const { root, load } = scratch({ [file]: content })
    const [item] = load(file).cases
    expect(item).toMatchObject({ input: 'Q', expected: { reference: 'R' }, reply })
    const ask = (caseId) => inScope({ run: { root } }, () => recordedAgent(file)('Q', { caseId }))
    expect(ask(item.id)).toEqual(reply)
    expect(() => ask('other')).toThrow(/records no reply/)
  })
})

describe('checkExpected', () => {
  const check = (file, content, metric, categories) => () =>
    checkExpected(load(file, content).cases, { thresholds: { [metric]: 0.5 }, categories })
  const rows = (...all) => jsonl(all.map((expected, input) => ({ input, expected })))

  test('rejects an unknown verdict or category only where a gated metric reads it', () => {
    const verdicts = rows({ verdict: 'Нет' }, { verdict: 'maybe' })
    expect(check('c.jsonl', verdicts, 'verdict_accuracy')).toThrow(/^c.jsonl:2: unknown verdict "maybe"[^\n]*$/)
    expect(check('c.jsonl', verdicts, 'faithfulness')).not.toThrow()
    const categories = rows({ categories: null }, { categories: 'True Goal' }, { categories: ['terminolgy'] })
    expect(check('c.jsonl', categories, 'clarifying_accuracy')).toThrow(/^c.jsonl:3: .*Did you mean "terminology"/)
    expect(check('c.jsonl', rows({ categories: ['own'] }), 'clarifying_accuracy', { own: 'x' })).not.toThrow()
    expect(check('c.jsonl', rows({ verdcit: 'no' }), 'verdict_accuracy')).toThrow(/Did you mean "verdict"/)
  })

  test('does not take an empty cell for "no question needed"', () => {
    const table = (cell) => `input,expected.categories\na,terminology\nb,${cell}\n`
    expect(check('c.csv', table(''), 'clarifying_accuracy')).toThrow(/c.csv:3: .* type "none" if no question is needed/)
    expect(check('c.csv', table('none'), 'clarifying_accuracy')).not.toThrow()
  })
})
