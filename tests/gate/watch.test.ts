import { rmSync } from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { area, evalFile, metricOf } from '../support/areas.js'
import { createProject, jsonl } from '../support/project.js'

const rows = (count) => jsonl(Array.from({ length: count }, (_, index) => ({ id: `c${index}`, input: index })))

test('an edit re-runs just the affected areas and prints the whole table with the change', async () => {
  const project = createProject({
    'agent/prompt.md': '1',
    'fixtures/tools.jsonl': rows(2),
    'evals/rag.eval.ts': `import { readFileSync } from 'node:fs'\n${evalFile(
      area(
        'rag',
        `from: cases(20), watch: ['agent'], thresholds: { ok: 0.5 }, agent: () => { logCall('rag'); return readFileSync('agent/prompt.md', 'utf8') }`,
        `score('ok', Number(reply.text))`,
      ),
    )}`,
    'evals/tools.eval.ts': evalFile(
      area('tools', `from: 'fixtures/tools.jsonl', agent: () => { logCall('tools'); return 'x' }`),
    ),
  })
  const { child, output } = project.startVitest(['watch'])
  onTestFinished(() => child.kill())
  const runs = () =>
    output()
      .split(/(?<=(?:Waiting|Watching) for file changes)/)
      .slice(0, -1)
  await vi.waitFor(() => expect(runs()).toHaveLength(1), { timeout: 60_000 })
  const edit = async (file, content) => {
    const before = runs().length
    project.write('calls.log', '')
    if (content === undefined) rmSync(project.path(file))
    else project.write(file, content)
    await vi.waitFor(() => expect(runs().length).toBeGreaterThan(before), { timeout: 60_000 })
    return { printed: runs().at(-1), called: new Set(project.read('calls.log').split('\n').filter(Boolean)) }
  }

  const prompt = await edit('agent/prompt.md', '0')
  expect(prompt.called).toEqual(new Set(['rag']))
  expect(prompt.printed).toMatch(/rag +ok +20 +0\.00.*fail[\s\S]*tools +ok +2 /)
  expect(prompt.printed).toMatch(/Since the previous run[\s\S]*regressed/)
  expect(prompt.printed).toContain('Not re-run, so shown as they last ran: tools.')
  expect(prompt.printed).toContain('Tests failed. Watching')

  await edit('agent/prompt.md', '1')
  expect((await edit('fixtures/tools.jsonl', '{ broken')).printed).toContain('fixtures/tools.jsonl:1')
  expect((await edit('fixtures/tools.jsonl', rows(3))).called).toEqual(new Set(['tools']))
  expect(project.summary().status).toBe('pass')
  expect(metricOf(project.summary(), 'tools').n).toBe(3)
  expect(project.records()).toHaveLength(23)
  expect((await edit('agent/prompt.md')).printed).toContain('no successful reply')
})
