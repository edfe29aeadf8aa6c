import { writeXlsx } from 'hucre/xlsx'
import { describe, expect, test } from 'vitest'
import { readRows } from '../../src/datasets/rows.js'
import { jsonl } from '../support/project.js'
import { bare, load, scratch } from './scratch.js'

const ROWS = [
  {
    input: 'Склад "А", где?',
    expected: {
      verdict: 'no',
      categories: ['terminology', 'true_goal'],
      sku: '007',
      total: 1234.5,
      date: '2024-03-04',
    },
  },
  { input: '两行\n文字', expected: { verdict: 'yes', categories: [], sku: '120', total: 12, date: '2024-11-25' } },
]
const HEADER = 'input,expected.verdict,expected.categories,expected.sku,expected.total,expected.date'
const CSV = `${HEADER}\n"Склад ""А"", где?",no,"terminology, true_goal",007,1234.5,2024-03-04\n"两行\n文字",yes,none,120,12,2024-11-25\n`
const YAML = `%YAML 1.1
---
cases:
  - input: Склад "А", где?
    expected: { verdict: no, categories: [terminology, true_goal], sku: 007, total: 1234.5, date: 2024-03-04 }
  - input: |-
      两行
      文字
    expected: { verdict: yes, categories: [], sku: '120', total: 12, date: 2024-11-25 }
`
const RUSSIAN_EXCEL = [
  '\uFEFFКейсы за март, черновик;;;;;',
  ';;;;;',
  ' Input ;EXPECTED.VERDICT;Expected Categories;Expected.SKU;Expected.Total;Expected.Date',
  'Склад "А", где?;no;"terminology\r\ntrue_goal";007;1\u00A0234,5;04.03.2024',
  ';;;;;',
  '"两行\r\n文字";yes;-;120;12;25.11.2024',
].join('\r\n')
const fingerprints = ({ cases }) => cases.map(({ id, fingerprint }) => ({ id, fingerprint }))
const clean = load('c.jsonl', jsonl(ROWS))
const workbook = async (...sheets) =>
  load('c.xlsx', await writeXlsx({ sheets: sheets.map((sheet, at) => ({ name: `S${at}`, ...sheet })) }))

describe('the same cases, with the same derived ids', () => {
  test.each([
    ['c.jsonl', `\uFEFF// note\r\n${jsonl(ROWS).replaceAll('\n', '\r\n\r\n')}`, [2, 4]],
    ['c.json', `[ // note\n${ROWS.map((row) => JSON.stringify(row)).join(',\n')},\n]`, [2, 3]],
    ['c.JSON', JSON.stringify({ name: 'x', cases: ROWS }), [1, 1]],
    ['c.json', jsonl(ROWS), [1, 2]],
    ['c.yaml', YAML, [4, 6]],
    ['c.yml', ROWS.map((row) => `---\n${JSON.stringify(row)}\n`).join(''), [2, 4]],
    ['c.csv', CSV, [2, 3]],
    ['c.csv', `sep=,\n${CSV}${HEADER}\n`, [3, 4]],
    ['c.csv', CSV.replace('2024-03-04', '3/4/2024').replace('2024-11-25', '11/25/2024'), [2, 3]],
    ['c.csv', RUSSIAN_EXCEL, [4, 7]],
    ['c.tsv', RUSSIAN_EXCEL.replaceAll(';', '\t'), [4, 7]],
  ])('%s, form %#', (file, content, lines) => {
    const loaded = load(file, content)
    expect(bare(loaded)).toEqual(bare(clean))
    expect(fingerprints(loaded)).toEqual(fingerprints(clean))
    expect(loaded.cases.map(({ origin }) => origin.line)).toEqual(lines)
  })

  test('a workbook with notes, a title, date cells and a padded code', async () => {
    const rows = [
      ['March'],
      [],
      HEADER.split(','),
      [ROWS[0].input, 'no', 'terminology; true_goal', 7, '1234.5', new Date('2024-03-04')],
      [ROWS[1].input, 'yes', 'none', '120', 12, new Date('2024-11-25')],
    ]
    const cells = new Map([['3,3', { value: 7, style: { numFmt: '000' } }]])
    const loaded = await workbook({ rows: [['Read me']] }, { rows, cells })
    expect(bare(loaded)).toEqual(bare(clean))
    expect(loaded.cases[1].origin.line).toBe(5)
  })
})

test('a workbook: merged cells hold for their rows, and no sheet of cases is passed over', async () => {
  const rows = [
    ['group', 'input'],
    ['g', 'a'],
    [null, 'b'],
  ]
  const merges = [{ startRow: 1, endRow: 2, startCol: 0, endCol: 0 }]
  expect((await workbook({ rows, merges })).cases.map(({ group }) => group)).toEqual(['g', 'g'])
  await expect(workbook({ rows }, { rows })).rejects.toThrow(/several sheets hold rows \("S0", "S1"\)/)
  await expect(workbook({ rows }, { rows: rows.with(0, ['group', 'Вопрос']) })).rejects.toThrow(/several sheets/)
  await expect(workbook({ rows, cells: new Map([['1,1', { formula: 'A2' }]]) })).rejects.toThrow(
    /c.xlsx:2: .*no saved result/,
  )
  expect(() => load('c.xlsx', 'input\nnot a workbook')).toThrow(/not a readable workbook/)
})

test.each([
  ['c.csv', 'id,imput\n1,a\n2,question\n', /c.csv:1: unknown column "imput"/],
  ['c.csv', 'id,text\n1,a\n2,question\n3,b\n', /c.csv:1: the header has no "input" column/],
  ['c.csv', 'input,Input \na,b\n', /two columns are named/],
  ['c.csv', 'id,input\n1,yes, please\n', /c.csv:2: "please" is in column 3, which has no header/],
  ['c.csv', 'input,expected\nfirst line\nsecond,a\n', /c.csv:2: this line has no separator/],
  ['c.csv', 'id,input\n1,"open\n2,b\n', /c.csv:2: a double quote opens a cell/],
  ['c.csv', 'id,input\n1,"open\n2,"b"\n3,c\n', /c.csv:2: a double quote opens a cell/],
  ['c.csv', 'input,expected.date\na,3/4/2024\n', /c.csv:2: expected.date: .*day or the month first/],
  ['c.csv', 'input,expected.dueDate\na,45355\n', /lost its format/],
  ['c.csv', 'input;expected.total\na;1,234\n', /may mean 1234 or 1.234/],
  ['c.csv', 'input;expected.reference\na;#N/A\n', /holds the error #N\/A/],
  ['c.csv', 'input;expected.calls\na;[{"name": stock}]\n', /expected.calls: .* is not valid JSON/],
  ['c.json', '[\n{"input": 1}\n{"input": 2}]', /c.json:3: not valid JSON: comma expected/],
  ['c.json', '[{"input": 1},\n"text"]', /c.json:2: a row must be an object/],
  ['c.json', '{"cases": [{"input": 1}], "tests": [{"input": 2}]}', /second list of rows/],
  ['c.json', '{"question": ["a", "b"], "ground_truth": ["c", "d"]}', /holds columns/],
  ['c.jsonl', '[\n{"input": 1}\n]', /one whole object on each line/],
  ['c.yaml', '- input: a\n- input: Error: none\n', /c.yaml:2: not valid YAML/],
  ['c.csv', 'a,b,c\ninput,id,tags\nd,e,f\n', /c.csv:1: .*If this line is a title/],
  ['c.json', '['.repeat(9000), /nested more than 100 deep/],
  ['c.yaml', '- input: &a [*a]\n', /contain themselves/],
  ['c.yaml', '- {input: Hello, how are you}\n', /"how are you" is read as a key/],
  ['c.yaml', '- input: заказ #A5\n', /YAML drops "#A5"/],
  ['c.yaml', 'cases:\n', /the dataset is empty/],
  ['c.yaml', '- input: a\n  input: b\n', /c.yaml:2: .*unique/],
  ['c.yaml', '- input: Where is order #5?\n', /c.yaml:1: YAML drops "#5\?"/],
])('%s, fault %#, is refused with its cause', (file, content, message) => {
  expect(() => load(file, content)).toThrow(message)
})

test.each([
  ['input', ['"Резерв" не работает', '[1] see {a}', '42'], ['"Резерв" не работает', '[1] see {a}', '42']],
  ['input', ['{"a": 1}'], [{ a: 1 }]],
  ['expected.n', ['1.2E+03', '−1', '(2.50)', 'n/a'], [1200, -1, -2.5, 'n/a']],
  ['expected.n', ['79001234567890123', '1'], ['79001234567890123', '1']],
  ['expected.version', ['1.10'], ['1.10']],
  ['expected.ok', ['TRUE', 'ложь'], [true, false]],
  ['expected.reference', ['12.50', '[1]'], ['12.50', '[1]']],
  [
    'expected.questions',
    ['Which, A or B?, When?', '1. Где?|2. Как; зачем?'],
    [
      ['Which, A or B?', 'When?'],
      ['Где?', 'Как; зачем?'],
    ],
  ],
  ['expected.calls', ['stock, reserve', 'none'], [[{ name: 'stock' }, { name: 'reserve' }], []]],
])('the column %s reads %j', (column, cells, values) => {
  const input = column === 'input' ? '' : '\tinput'
  const { cases } = load(
    'c.tsv',
    `id\t${column}${input}\n${cells.map((cell, id) => `${id}\t${cell}${input && '\tq'}\n`).join('')}`,
  )
  expect(cases.map((item) => column.split('.').reduce((value, key) => value[key], item))).toEqual(values)
})

test.each([
  ['c.csv', 'input\nquestion\nyes, please; now\n', ['question', 'yes, please; now']],
  ['c.csv', 'Question\ninput , id\n"a" , 1\n', ['a']],
  ['c.json', '{"examples": [{"input": "inner"}], "input": "a"}', ['a']],
  ['c.yaml', 'input: a\nexamples: [{input: inner}]\n', ['a']],
])('%s %j has the inputs %j', (file, content, inputs) => {
  expect(load(file, content).cases.map(({ input }) => input)).toEqual(inputs)
})

test('readRows gives any table under its own header', () => {
  const { root } = scratch({ 'm.csv': 'Export\n\nfrom;text;date\nAnn;007;\n' })
  expect(readRows(`${root}/m.csv`)).toEqual([{ value: { from: 'Ann', text: '007' }, line: 4 }])
})

test.each([
  ['a.json', '{"cases": [{"input": "a"}],\n"regressions": [{"id": 1, "input": "b"}]}'],
  ['a.json', '{\n"regressions": [{"input": "b"}], "cases": [{"input": "a"}]}'],
  ['a.yaml', 'cases: [{ input: a }]\nregressions: [{ input: b }]'],
])('cases under a second key are not passed over: %s', (name, content) => {
  expect(() => scratch({ [name]: content }).load(name)).toThrow(`${name}:2: "regressions" is a second list of rows`)
})

test('other lists beside the cases are fine, and «нет» is a reference', () => {
  const project = scratch({
    'a.json': '{"owners": [{"name": "x"}], "cases": [{"input": "a"}], "notes": {"a": {"input": "text"}}}',
    'a.csv': 'question,ground_truths\nЕсть скидки?,нет',
  })
  expect(project.load('a.json').cases).toHaveLength(1)
  expect(project.load('a.csv').cases[0].expected).toEqual({ reference: 'нет' })
})

test('a version in YAML keeps its last zero, as in a table', () => {
  const [{ expected }] = load('c.yaml', '- input: q\n  expected: {app_version: 1.10, total: 1.10}\n').cases
  expect(expected).toEqual({ app_version: '1.10', total: 1.1 })
})
