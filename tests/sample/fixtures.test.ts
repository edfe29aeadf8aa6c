import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import corpus from '../../agent/research/corpus.json'
import { languageOf, terms } from '../../agent/shared/text.js'
import { DEFAULT_CATEGORIES } from '../../src/core/categories.js'
import { groupBy } from '../../src/core/collections.js'
import { readRows } from '../../src/datasets/rows.js'
import { REPO } from '../support/project.js'

const TAGS = { English: 'en', Russian: 'ru' }
const rowsOf = (area) => readRows(join(REPO, `fixtures/${area}.jsonl`)).map(({ value }) => value)
const countsOf = (values) =>
  Object.fromEntries([...groupBy(values, (value) => value)].map(([value, same]) => [value, same.length]))
const articles = readdirSync(join(REPO, 'agent/consultant/kb'))

describe.each(['rag', 'tools', 'clarifying', 'no-feature'])('the %s fixtures', (area) => {
  const rows = rowsOf(area)

  test('hold 60 or more cases, about a third of them Russian and tagged so', () => {
    expect(rows.length).toBeGreaterThanOrEqual(60)
    expect(rows.map(({ tags }) => tags[0])).toEqual(rows.map(({ input }) => TAGS[languageOf(input)]))
    expect(rows.filter(({ tags }) => tags[0] === 'ru').length / rows.length).toBeCloseTo(1 / 3, 1)
  })

  test('hold no two messages that share most of their terms', () => {
    const sets = rows.map(({ id, input }) => ({ id, words: new Set(terms(input)) }))
    const twins = sets.flatMap((a, index) =>
      sets
        .slice(0, index)
        .filter(
          (b) => [...a.words].filter((word) => b.words.has(word)).length > 0.75 * Math.max(a.words.size, b.words.size),
        )
        .map((b) => [a.id, b.id]),
    )
    expect(twins).toEqual([])
  })
})

test.each(['rag', 'tools', 'clarifying', 'no-feature', 'invoice', 'caption', 'research'])(
  'every %s case says who labelled it',
  (area) => {
    expect(rowsOf(area).filter(({ labelledBy }) => !labelledBy)).toEqual([])
  },
)

test('the clarifying cases cover all nine categories, and clear requests', () => {
  const counts = countsOf(rowsOf('clarifying').flatMap(({ expected }) => expected.categories[0] ?? 'clear'))
  expect(Object.keys(counts).sort()).toEqual([...Object.keys(DEFAULT_CATEGORIES), 'clear'].sort())
  expect(Math.min(...Object.values(counts))).toBeGreaterThanOrEqual(5)
})

test('the feature questions cover all three verdicts', () => {
  const { yes, no, unknown } = countsOf(rowsOf('no-feature').map(({ expected }) => expected.verdict))
  expect(Math.min(yes, no, unknown)).toBeGreaterThanOrEqual(20)
})

test('the tool cases cover every tool and turns that need none, and 50 or more check arguments', async () => {
  const { tools } = await import('../../agent/consultant/tools.js')
  const calls = rowsOf('tools').map(({ expected }) => expected.calls)
  expect(new Set(calls.flat().map(({ name }) => name))).toEqual(new Set(tools.map(({ name }) => name)))
  expect(calls.filter((list) => list.length === 0).length).toBeGreaterThanOrEqual(5)
  expect(calls.filter((list) => list.some(({ args }) => args)).length).toBeGreaterThanOrEqual(50)
})

test('the knowledge base has 40 or more articles, each in English and Russian', () => {
  expect(articles.length).toBeGreaterThanOrEqual(40)
  for (const file of articles) {
    const versions = readFileSync(join(REPO, 'agent/consultant/kb', file), 'utf8')
      .split(/^# /m)
      .slice(1)
    expect(versions.map(languageOf), file).toEqual(['English', 'Russian'])
  }
})

test('every gold source exists, and each research case has 3 to 5 talking points', () => {
  const sourcesOf = (area) => rowsOf(area).flatMap(({ expected }) => expected.sources)
  expect(sourcesOf('rag').filter((id) => !articles.includes(`${id}.md`))).toEqual([])
  expect(sourcesOf('research').filter((url) => !corpus.some(({ id }) => id === url))).toEqual([])
  expect(rowsOf('research').filter(({ expected: { points } }) => points.length < 3 || points.length > 5)).toEqual([])
})
