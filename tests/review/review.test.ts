import { writeXlsx } from 'hucre/xlsx'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { review } from '../../src/review/review.js'
import { bare, scratch } from '../datasets/scratch.js'
import { jsonl } from '../support/project.js'

const DRAFTS = 'fixtures/drafts.jsonl'
const draft = (id, area = 'No feature') => ({
  id,
  area,
  input: `Есть ли ${id}?`,
  expected: { verdict: 'yes' },
  draft: true,
  labelledBy: 'model: m',
  source: { messages: [1] },
})

function setUp(files, fixtures = { 'no-feature': 'f.jsonl' }) {
  const project = scratch(files)
  const collect = async () => {
    const suite = { errors: [], plans: [] }
    for (const [name, file] of Object.entries(fixtures)) {
      try {
        suite.plans.push({ name, dataset: project.load(file, name).info })
      } catch (error) {
        suite.errors.push(`a.eval.ts crashed: ${error.message}`)
      }
    }
    return suite
  }
  const run = async (options, answers = []) => {
    const printed = []
    const terminal = { print: (text) => printed.push(text), ask: async () => answers.shift() }
    await review({ root: project.root, reportsDir: 'reports', files: [], collect, ...options }, terminal)
    return printed.join('\n')
  }
  return { ...project, run }
}

/** An editor that replaces text in the file that it is given. */
function useEditor(project, from, to) {
  const edit = `fs.readFileSync(process.argv[2], 'utf8').replace(${JSON.stringify(from)}, ${JSON.stringify(to)})`
  project.write('editor.cjs', `const fs = require('fs'); fs.writeFileSync(process.argv[2], ${edit})`)
  vi.stubEnv('VISUAL', `"${process.execPath}" "${project.root}/editor.cjs"`)
}
afterEach(() => vi.unstubAllEnvs())

describe('drafts', () => {
  const files = { 'f.jsonl': jsonl([{ id: 'old', input: 'q' }]), [DRAFTS]: jsonl([...'abcde'].map((id) => draft(id))) }

  test('each decision is saved as it is made, and an accepted draft stays model-labelled', async () => {
    const project = setUp(files)
    useEditor(project, 'verdict: yes', 'verdict: no')
    expect(await project.run({}, ['e', 'ф', 'what', 'r', 's', 'q'])).toContain('1 accepted, 1 rejected, 3 left.')
    const { draft: _draft, area: _area, ...accepted } = { ...draft('a'), expected: { verdict: 'no' } }
    expect(JSON.parse(project.read('f.jsonl').split('\n')[1])).toEqual(accepted)
    expect(project.load('f.jsonl').cases.map(({ id }) => id)).toEqual(['old', 'a'])
    expect((await project.run({ list: true })).match(/Есть ли ./g)).toEqual(['Есть ли c', 'Есть ли d', 'Есть ли e'])
  })

  test('accepting a draft in a new category says that it must be declared', async () => {
    const proposed = (id, categories) => ({ ...draft(id), expected: { categories }, tags: ['new-category'] })
    const drafts = [proposed('a', ['tariff', 'true_goal']), proposed('b', ['region']), proposed('c', ['true_goal'])]
    const project = setUp({ ...files, [DRAFTS]: jsonl(drafts) })
    expect(await project.run({}, ['a', 'q'])).toMatch(/"No feature" fail until .*DEFAULT_CATEGORIES, "tariff": "…" }/)
    expect(await project.run({ accept: ['b'] })).toContain('"region"')
    expect(await project.run({ accept: ['c'] })).not.toContain('category')
  })

  test('a broken edit is reported and changes nothing', async () => {
    const project = setUp(files)
    useEditor(project, 'input:', 'imput:')
    expect(await project.run({}, ['e'])).toContain('"imput" cannot be set here')
    expect(project.read(DRAFTS)).toBe(files[DRAFTS])
  })

  test('flags decide without asking, and a wrong id writes nothing', async () => {
    const project = setUp(files)
    await expect(project.run({ accept: ['a', 'zebra'] })).rejects.toThrow(/Nothing with the id "zebra"/)
    await expect(project.run({ accept: ['a'], set: ['expcted.verdict=no'] })).rejects.toThrow(/cannot set/)
    await expect(project.run({ accept: ['a'], set: ['expected.verdict=maybe'] })).rejects.toThrow(/unknown verdict/)
    expect(project.read('f.jsonl')).toBe(files['f.jsonl'])
    await project.run({ accept: ['a'], set: ['expected.verdict=нет', 'tags=x, y'] })
    expect(await project.run({ acceptAll: true, reject: ['c'] })).toContain('3 accepted, 1 rejected, 0 left.')
    const { cases } = project.load('f.jsonl')
    expect(cases.map(({ id }) => id)).toEqual(['old', 'a', 'b', 'd', 'e'])
    expect(cases[1]).toMatchObject({ expected: { verdict: 'нет' }, tags: ['x', 'y'] })
  })

  test('a draft of a new area gets its own fixture, with word that no eval reads it yet', async () => {
    const project = setUp({ ...files, [DRAFTS]: jsonl([draft('b', 'clarifying'), draft('c', '../outside')]) })
    expect(await project.run({ accept: ['b'] })).toContain('No eval reads fixtures/clarifying.jsonl yet')
    expect(project.load('fixtures/clarifying.jsonl', 'clarifying').cases).toHaveLength(1)
    await expect(project.run({ accept: ['c'] })).rejects.toThrow(/no area "..\/outside".*--into/)
  })

  test('areas are kept in a mixed or new fixture, and never mixed into a single one', async () => {
    const project = setUp({ ...files, [DRAFTS]: jsonl([draft('a'), draft('b', 'clarifying')]) })
    await expect(project.run({ acceptAll: true, into: 'f.jsonl' })).rejects.toThrow(/serves one area/)
    await project.run({ acceptAll: true, into: 'new.csv' })
    expect(project.read('new.csv')).toContain('model: m')
    expect(bare(project.load('new.csv', 'clarifying'))).toEqual([
      { id: 'b', area: 'clarifying', input: 'Есть ли b?', expected: { verdict: 'yes' } },
    ])
  })

  test('a draft inside a fixture is accepted where it stands', async () => {
    const project = setUp({ 'f.yaml': '- input: a # keep\n- input: b\n  draft: yes\n' }, { rag: 'f.yaml' })
    await project.run({}, ['a'])
    expect(project.read('f.yaml')).toBe('- input: a # keep\n- input: b\n')
  })

  test('a fixture that holds only drafts is named, and can be reviewed', async () => {
    const project = setUp({ 'f.jsonl': jsonl([{ input: 'q', draft: true }]) })
    expect(await project.run({})).toContain('`evalbound review f.jsonl`')
    expect(await project.run({ files: ['f.jsonl'], acceptAll: true })).not.toContain('No eval reads')
    expect(project.load('f.jsonl').cases).toHaveLength(1)
  })

  test('a decision that needs a workbook rewritten saves nothing, and names a way that works', async () => {
    const rows = [
      ['id', 'input', 'draft'],
      ['old', 'q'],
      ['w', 'r', 'yes'],
    ]
    const drafts = jsonl([draft('a'), draft('b', 'rag')])
    const project = setUp(
      { ...files, [DRAFTS]: drafts, 'w.xlsx': await writeXlsx({ sheets: [{ name: 'Cases', rows }] }) },
      { 'no-feature': 'f.jsonl', rag: 'w.xlsx' },
    )
    await expect(project.run({ accept: ['a', 'b'] })).rejects.toThrow('--area rag --into w.accepted.csv')
    await expect(project.run({ accept: ['a'], reject: ['w'] })).rejects.toThrow('In row 3, clear its "draft" cell')
    expect([project.read('f.jsonl'), project.read(DRAFTS)]).toEqual([files['f.jsonl'], drafts])
    expect(await project.run({ area: 'rag', into: 'w.accepted.csv' }, ['a'])).toContain(
      'into w.xlsx, without their "area"',
    )
  })

  test('an extra field that is named like a real one goes along', async () => {
    const project = setUp({ ...files, [DRAFTS]: jsonl([{ ...draft('a'), tags: ['ru'], tag: 'v2' }]) })
    await project.run({ accept: ['a'] })
    expect(project.read('f.jsonl')).toContain('"tag":"v2"')
  })

  test("another area's copy of a draft is not taken for the accepted draft", async () => {
    const cases = [
      { ...draft('a', 'rag'), draft: undefined },
      { area: 'no-feature', input: 'q' },
    ]
    const project = setUp({ ...files, 'f.jsonl': jsonl(cases) })
    await expect(project.run({ accept: ['a'] })).rejects.toThrow(/another case has the id "a"/)
  })

  test('accepting again after an interruption adds no twin, and a clash of ids is refused', async () => {
    const copied = { id: 'a', input: draft('a').input, expected: draft('a').expected }
    const project = setUp({ ...files, 'f.jsonl': jsonl([copied, { id: 'b', input: 'other' }]) })
    await project.run({ accept: ['a'] })
    await expect(project.run({ accept: ['b'] })).rejects.toThrow(/f.jsonl:2: another case has the id "b"/)
    expect(project.load('f.jsonl').cases).toHaveLength(2)
  })

  test("a draft's text cannot drive the terminal", async () => {
    const project = setUp({
      ...files,
      [DRAFTS]: jsonl([{ ...draft('a\u001b[2J'), input: '\u001b[2J', '\u001b[2J': 1 }]),
    })
    expect((await project.run({})) + (await project.run({ list: true }))).not.toContain('\u001b[2J')
  })
})

describe('stale references', () => {
  const TABLE = 'id,question,ground_truth\na,qa,old a\nb,qb,old b\nc,qc,old c\n'
  function flagged() {
    const project = setUp({ 'f.csv': TABLE }, { rag: 'f.csv' })
    const records = project.load('f.csv').cases.map((item) => ({
      ...item,
      area: 'rag',
      staleReference: {
        reference: item.expected.reference,
        answer: `new ${item.id}`,
        claims: [{ text: 'claim', supported: true, evidence: 'the article' }],
      },
    }))
    project.write('reports/latest/cases.jsonl', jsonl([...records, ...records]))
    const references = () => project.load('f.csv').cases.map(({ expected }) => expected.reference)
    return { ...project, references }
  }

  test('are replaced, edited or kept, and not asked about again', async () => {
    const project = flagged()
    useEditor(project, 'new b', 'mine')
    expect(await project.run({}, ['a', 'e', 'a', 'r'])).toContain('the article')
    expect(project.references()).toEqual(['new a', 'mine', 'old c'])
    expect(project.read('f.csv')).toContain("a,qa,new a,model: the agent's answer")
    expect(await project.run({})).toContain('Nothing awaits review')
  })

  test('are never taken in bulk, or for a case that has changed since the run', async () => {
    const project = flagged()
    await project.run({ acceptAll: true })
    expect(project.read('f.csv')).toBe(TABLE)
    project.write('f.csv', TABLE.replace('qa', 'another question'))
    await expect(project.run({ accept: ['a'] })).rejects.toThrow(/"a" has changed since it was flagged/)
    await project.run({ accept: ['b'], set: ['reference=typed'] })
    expect(project.references()).toEqual(['old a', 'typed', 'old c'])
  })
})
