import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { configFile, createProject, REPO } from '../support/project.js'
import { serve } from './server.js'

const KEY = 'header-key-that-is-echoed'
const STEPS = ['terms', 'search', 'choice', 'essay']

const evalFile = (body) => `
import { setTimeout as sleep } from 'node:timers/promises'
import { evalCases, httpAgent, offlineJudge, span } from 'evalbound'
import { describe, expect } from 'vitest'
const cases = (length) => Array.from({ length }, (_, n) => ({ id: 'c' + n, input: n }))
${body}`

// Each step passes its input on, apart from the faulty one, so every later step's metric drops too.
const PIPELINE = `
const STEPS = ${JSON.stringify(STEPS)}
for (const faulty of STEPS) describe('fault in ' + faulty, () => {
  const agent = async (input) => {
    let value = input
    for (const name of STEPS) {
      value = await span(name, () => sleep((input * 7) % 5, name === faulty && input % 2 ? -1 : value), { input: value })
    }
    return String(value)
  }
  evalCases({ from: cases(40), agent, thresholds: { exact: 0.9 } }, ({ input, reply, spans, step, score }) => {
    expect(spans.map(({ name }) => name)).toEqual(STEPS)
    expect(spans[0].input).toBe(input)
    score('exact', Number(reply.text === String(input)))
    for (const name of STEPS) score(name + '.exact', Number(step(name).output === input), '', step(name))
  })
})`

const RESEARCH_STEPS = ['search_terms', 'search', 'source_choice', 'essay']

// The sample's real steps, each in turn made worse but not useless.
const RESEARCH = `
import * as real from ${JSON.stringify(join(REPO, 'agent/research/steps.ts'))}
const faults = {
  search_terms: (query) => query.split(' ').at(-1),
  search: (pages) => pages.slice(2),
  source_choice: (pages) => pages.slice(-1),
  essay: (text) => text.slice(0, 120),
}
for (const [faulty, spoil] of Object.entries(faults)) describe('research ' + faulty, () => {
  const run = (name, task) => span(name, async () => (name === faulty ? spoil(await task()) : task()))
  const agent = async (question) => {
    const query = await run('search_terms', () => real.writeSearchTerms(question))
    const results = await run('search', () => real.search(query))
    const sources = await run('source_choice', () => real.chooseSources(question, results))
    return run('essay', () => real.writeEssay(question, sources))
  }
  const options = { from: 'research.jsonl', agent, judge: offlineJudge(), thresholds: { 'essay.point_coverage': 0.6 } }
  evalCases(options, async ({ expected, step }) => {
    await expect(step('search_terms')).toCoverPoints(expected.terms)
    await expect(step('search')).toRetrieve(expected.sources)
    await expect(step('source_choice')).toRetrieve(expected.sources)
    await expect(step('essay')).toCoverPoints(expected.points)
  })
})`

const echoing = (url) => `
describe('echo', () => {
  const agent = httpAgent({ url: '${url}', headers: { 'x-api-key': atob('${btoa(KEY)}') } })
  evalCases({ from: cases(4), agent, budgets: { costPerCase: 0.1 } }, ({ reply }) => expect(reply.text).toBe('fine'))
})`

test('a suite blames the faulty step, keeps cases apart, checks budgets and prints no credential', async () => {
  const { url } = await serve(({ body, headers }) => {
    const echo = `key ${headers['x-api-key']}`
    const spans = [{ name: 'lookup', duration_ms: 1, input: echo, error: echo, cost: 0.5 }]
    return { status: body.input % 2 ? 500 : 200, body: { text: echo, contexts: [echo], spans } }
  })
  const project = createProject({
    'evals/a.eval.ts': evalFile(PIPELINE + RESEARCH + echoing(url)),
    'research.jsonl': readFileSync(join(REPO, 'fixtures/research.jsonl'), 'utf8'),
  })
  const { code, output } = await project.vitest()
  expect(code).toBe(1)

  const { areas, problems } = project.summary()
  for (const faulty of STEPS) {
    const { analysis } = areas.find(({ name }) => name === `fault in ${faulty}`)
    expect(analysis.components.map(({ name, cases }) => [name, cases]).slice(0, 2)).toEqual([
      [faulty, 20],
      [expect.any(String), 0],
    ])
    expect(output).toContain(`Look first at: ${faulty} 100%.`)
  }
  const leaders = RESEARCH_STEPS.map(
    (step) => areas.find(({ name }) => name === `research ${step}`).analysis.components[0].name,
  )
  expect(leaders).toEqual(RESEARCH_STEPS)
  expect(project.records().filter(({ area, status }) => area !== 'echo' && status !== 'graded')).toEqual([])
  expect(project.read('reports/latest/errors.csv')).toContain('error: key [redacted]')
  expect(problems.map(({ message }) => message)).toContain('echo: a case costs $0.5, over the budget of $0.1.')

  const written = readdirSync(project.path('reports'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
  for (const text of [output, ...written]) expect(text).not.toContain(KEY)
})

test('one cap stops all workers', async () => {
  const spender = (name) =>
    evalFile(`describe('${name}', () => {
      const agent = () => span('search', () => sleep(20, 'ok'))
      evalCases({ from: cases(100), agent, thresholds: { ok: 0.1 } }, ({ score }) => score('ok', 1))
    })`)
  const project = createProject({
    'vitest.config.ts': configFile('{ prices: { search: { perCall: 0.25 } } }', 'maxWorkers: 2'),
    'evals/a.eval.ts': spender('a'),
    'evals/b.eval.ts': spender('b'),
  })
  const { code, output } = await project.vitest([], { EVAL_MAX_COST: '5' })
  expect(code).toBe(1)
  expect(output).toContain('has reached the cap of $5')
  expect(project.summary()).toMatchObject({
    status: expect.not.stringMatching('pass'),
    halt: { cause: 'spending_cap' },
  })
  // 20 calls reach the cap. Each worker may have one more under way.
  expect(project.records().length).toBeGreaterThanOrEqual(20)
  expect(project.records().length).toBeLessThanOrEqual(22)
})
