import { execFile } from 'node:child_process'
import { rmSync } from 'node:fs'
import { promisify } from 'node:util'
import { expect, onTestFinished, test, vi } from 'vitest'
import { filesIn } from '../../src/core/files.js'
import { Noticeboard } from '../../src/requests/noticeboard.js'
import { area, evalFile, metricOf, passing } from '../support/areas.js'
import { createProject, jsonl } from '../support/project.js'

const rows = (count) => jsonl(Array.from({ length: count }, (_, index) => ({ id: `c${index}`, input: index })))

test('a watch leaves the reports folder unwatched, and a single run watches nothing', async () => {
  const project = createProject({
    'reports/.cache/a.json': '',
    'fixtures/scanned/much/later/a.jsonl': '',
    'list.mjs': `import { setTimeout as sleep } from 'node:timers/promises'
      import { createVitest } from 'vitest/node'
      const vitest = await createVitest('test', { watch: process.argv[2] === 'watch' })
      const folders = () => Object.keys(vitest.vite.watcher.getWatched()).join()
      while (process.argv[2] === 'watch' && !folders().includes('later')) await sleep(10)
      console.log(folders())
      await vitest.close()`,
  })
  const watched = async (mode) =>
    (await promisify(execFile)(process.execPath, ['list.mjs', mode], { cwd: project.root })).stdout.trim().split(',')
  const [inWatch, inRun] = await Promise.all(['watch', 'run'].map(watched))
  expect(inWatch).toContain(project.path('fixtures'))
  expect(inWatch).not.toContain(project.path('reports/.cache'))
  expect(inRun).toEqual([''])
})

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

  // A worker that a cancel ended leaves its lease, for which the next run must not wait.
  const [runDir] = filesIn(project.path('reports/.running'))
  const [abandoned, next] = [new Noticeboard(runDir, 'model'), new Noticeboard(runDir, 'model')]
  abandoned.takeLease()
  await edit('agent/prompt.md', '1')
  expect(next.takeLease()).toBe(true)
  for (const board of [abandoned, next]) board.releaseLease()

  expect((await edit('fixtures/tools.jsonl', '{ broken')).printed).toContain('fixtures/tools.jsonl:1')
  expect((await edit('fixtures/tools.jsonl', rows(3))).called).toEqual(new Set(['tools']))
  expect(project.summary().status).toBe('pass')
  expect(metricOf(project.summary(), 'tools').n).toBe(3)
  expect(project.records()).toHaveLength(23)
  expect((await edit('agent/prompt.md')).printed).toContain('no successful reply')
})

test('a file that a watch should have re-run, and did not, counts as not run', async () => {
  const importing = (name) => `import '../agent.js'\n${evalFile(passing(name, 20, 20, 0.5))}`
  const project = createProject({
    'agent.js': '',
    'evals/a.eval.ts': importing('a'),
    'evals/b.eval.ts': importing('b'),
    'drive.js': `import { readFileSync, writeFileSync } from 'node:fs'
      import { startVitest } from 'vitest/node'
      let cancels = false
      let ended
      const nextEnd = () => new Promise((resolve) => (ended = resolve))
      const reporter = {
        onTestModuleEnd: () => void (cancels && vitest.cancelCurrentRun('keyboard-input')),
        onWatcherStart: () => ended?.(),
      }
      const vitest = await startVitest('test', [], { watch: true, maxWorkers: 1, reporters: [reporter] })
      const summaries = []
      const after = async (action) => {
        await Promise.all([nextEnd(), action()])
        summaries.push(JSON.parse(readFileSync('reports/latest/summary.json', 'utf8')))
      }
      const edit = () => vitest.watcher.onFileChange(process.cwd() + '/agent.js')
      cancels = true
      await after(edit)
      cancels = false
      await after(edit)
      await after(() => vitest.changeFilenamePattern('a.eval', [process.cwd() + '/evals/a.eval.ts']))
      await after(edit)
      writeFileSync('summaries.json', JSON.stringify(summaries))
      process.exit()`,
  })
  // Vitest sets the exit code by the tests, which is not what this looks at.
  await new Promise((resolve) => execFile(process.execPath, ['drive.js'], { cwd: project.root, env: {} }, resolve))
  expect(JSON.parse(project.read('summaries.json'))).toMatchObject([
    { status: 'partial', complete: false, filesNotRun: [expect.any(String)] },
    { status: 'pass', complete: true },
    { status: 'pass', complete: true, notRerun: ['b'] },
    { complete: false, filesNotRun: ['evals/b.eval.ts'], metrics: [{ area: 'a' }] },
  ])
})
