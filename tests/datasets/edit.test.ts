import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { addDrafts } from '../../src/datasets/drafts.js'
import { editCases } from '../../src/datasets/edit.js'
import { bare, scratch } from './scratch.js'

const EDITS = {
  change: new Map([['007', { expected: { reference: 'Новый, ответ' }, draft: undefined }]]),
  add: [{ id: 'n', input: '=1+1', labelledBy: 'rules' }],
}

test.each([
  [
    'c.jsonl',
    '\uFEFF// note\r\n{"id": "007", "question": "q", "ground_truth": "old", "draft": true, "n": 12345678901234567890}\r\n\r\n{"input":  2}',
    '\uFEFF// note\r\n{"id": "007", "question": "q", "ground_truth": "Новый, ответ", "n": 12345678901234567890}\r\n\r\n{"input":  2}\r\n{"id":"n","input":"=1+1","labelledBy":"rules"}\r\n',
  ],
  [
    'c.json',
    '{\n\t"cases": [\n\t\t{\n\t\t\t"id": "007", // why\n\t\t\t"input": "q",\n\t\t\t"expected": { "reference": "old" }\n\t\t} // last\n\t]\n}\n',
    '{\n\t"cases": [\n\t\t{\n\t\t\t"id": "007", // why\n\t\t\t"input": "q",\n\t\t\t"expected": { "reference": "Новый, ответ" }\n\t\t}, // last\n\t\t{\n\t\t\t"id": "n",\n\t\t\t"input": "=1+1",\n\t\t\t"labelledBy": "rules"\n\t\t}\n\t]\n}\n',
  ],
  [
    'c.yaml',
    "# top\ncases:\n  - id: '007' # why\n    input: q\n    draft: true\n    expected:\n      # checked\n      reference: old\n\n  # second\n  -   input:    no\nowner: me\n",
    "# top\ncases:\n  - id: '007' # why\n    input: q\n    expected:\n      # checked\n      reference: Новый, ответ\n\n  # second\n  -   input:    no\n  - id: n\n    input: =1+1\n    labelledBy: rules\nowner: me\n",
  ],
  [
    'c.csv',
    '\uFEFFTitle\r\nID;Input;Reference;Draft;Note\r\n007;q;old;yes;"a;b"\r\n\r\n8;"two\r\nlines";1,50\r\n',
    '\uFEFFTitle\r\nID;Input;Reference;Draft;Note;labelledBy\r\n007;q;Новый, ответ;;"a;b";\r\n\r\n8;"two\r\nlines";1,50;;;\r\nn;\'=1+1;;;;rules\r\n',
  ],
])('%s changes only where it must', (file, before, after) => {
  const { root, read, load } = scratch({ [file]: before })
  editCases(file, root, EDITS)
  expect(read(file)).toBe(after)
  expect(load(file).cases.at(-1).input).toBe('=1+1')
})

test.each([
  [
    'c.json',
    '[{\n  "id": "a", // one\n  // two\n  "draft": true,\n  "input": "q"\n},\n{"id": "b", "input": "//r", /* three */ "draft": true}]',
    '[{\n  "id": "a", // one\n  // two\n  "input": "q"\n},\n{"id": "b", "input": "//r" /* three */ }]',
  ],
  [
    'c.yaml',
    '- draft: true # one\n  id: a\n  input: q\n- id: b\n  # two\n  draft: true # three\n  input: r\n',
    '- # one\n  id: a\n  input: q\n- # two\n  # three\n  id: b\n  input: r\n',
  ],
])('%s keeps the comments around a removed field', (file, before, after) => {
  const { root, read } = scratch({ [file]: before })
  editCases(file, root, { change: new Map(['a', 'b'].map((id) => [id, { draft: undefined }])) })
  expect(read(file)).toBe(after)
})

test('a new table is marked as UTF-8, or Excel would garble it', () => {
  const { root, read } = scratch()
  editCases('c.csv', root, { add: [{ input: 'Склад' }] })
  expect(read('c.csv')).toBe('\uFEFFinput\nСклад\n')
})

test('a value shared through a YAML anchor changes in one row only', () => {
  const { root, load } = scratch({
    'c.yaml': '- {id: a, input: 1, expected: &e {reference: old}}\n- {id: b, input: 2, expected: *e}\n',
  })
  const change = (id) => editCases('c.yaml', root, { change: new Map([[id, { expected: { reference: 'new' } }]]) })
  expect(() => change('a')).toThrow(/c.yaml is unchanged.*line 2/)
  change('b')
  expect(load('c.yaml').cases.map(({ expected }) => expected.reference)).toEqual(['old', 'new'])
})

test('an edit that would lose something is refused, and the file stays', () => {
  const table = 'id,input,expected.sku\na,q,007\n'
  const { root, read } = scratch({ 'c.csv': table, 'c.xlsx': 'x' })
  const add = (file, row) => () => editCases(file, root, { add: [row] })
  expect(add('c.csv', { id: 'a', input: 'other' })).toThrow(/unchanged.*id "a" is repeated/)
  expect(add('c.csv', { input: 'r', expected: { sku: 5 } })).toThrow(/unchanged.*read back differently/)
  expect(add('c.xlsx', { input: 'r' })).toThrow(/a workbook cannot be rewritten/)
  expect(() => editCases('c.csv', root, { change: new Map([['z', {}]]) })).toThrow(/no case has the id "z"/)
  expect(read('c.csv')).toBe(table)
})

test.each(['jsonl', 'json', 'yaml', 'csv', 'tsv'])('%s gives back whatever was added and changed', (extension) => {
  const pieces = [
    'a',
    'я',
    '库',
    ' ',
    '\n',
    '"',
    "'",
    ',',
    ';',
    '\t',
    '#',
    ': ',
    '- ',
    '=',
    '007',
    'no',
    '1.10',
    '\\',
    '|',
    '[',
    '}',
  ]
  const text = fc
    .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 })
    .map((parts) => parts.join('').trim())
    .filter(Boolean)
  const expected = fc.record({
    reference: text,
    questions: fc.array(text, { maxLength: 2 }),
    total: fc.integer(),
    code: text,
  })
  const fields = fc.record({ input: text.map((words) => `q${words}`), expected })
  const file = `c.${extension}`
  const property = fc.property(fields, fields, fields, (first, second, replacement) => {
    const { root, load } = scratch()
    editCases(file, root, { add: [{ id: 'a', ...first }] })
    editCases(file, root, { add: [{ id: 'b', ...second }], change: new Map([['a', replacement]]) })
    editCases(file, root, { add: [{ id: 'c', input: 'q' }], change: new Map([['b', first]]) })
    expect(bare(load(file))).toEqual([
      { id: 'a', ...replacement },
      { id: 'b', ...first },
      { id: 'c', input: 'q' },
    ])
  })
  fc.assert(property, { seed: 1, numRuns: 40 })
})

test('addDrafts adds each id once, even after review', () => {
  const { root } = scratch()
  const file = join(root, 'fixtures/drafts.jsonl')
  const draft = (id) => ({ id, input: id, area: 'rag', draft: true, labelledBy: 'rules', source: {} })
  expect(addDrafts(file, [draft('a'), draft('a')])).toEqual({ added: 1, known: 1 })
  editCases(file, root, { change: new Map([['a', { reviewed: 'rejected' }]]) })
  expect(addDrafts(file, [draft('a'), draft('b')])).toEqual({ added: 1, known: 1 })
})
