import { readdirSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { Journal } from '../../src/runs/journal.js'
import { area, evalFile, metricOf } from '../support/areas.js'
import { createProject, jsonl } from '../support/project.js'

const suite = evalFile(
  area(
    'a',
    `from: cases(10, (index) => (index === 9 && process.env.EDITED ? { input: 99 } : {})), concurrency: 1, thresholds: { ok: 0.6 },
     agent: async (input) => {
       if (input === Number(process.env.HANG_AT)) { await sleep(20); logCall('hanging ' + process.pid); await new Promise(() => {}) }
       if (process.env.DIE) process.kill(process.pid, 'SIGKILL')
       logCall(input)
       if (input >= Number(process.env.FAIL_FROM)) throw new Error('down')
       await sleep(input === 0 ? 30 : 0)
       return process.env.VERSION ?? 'v1' }`,
    `score('ok', Number(process.env.SCORE ?? 1))`,
  ),
)

function tracked() {
  const project = createProject({ 'evals/a.eval.ts': suite })
  const run = async (env, args = []) => {
    project.write('calls.log', '')
    return { ...(await project.vitest(args, env)), calls: project.read('calls.log').split('\n').filter(Boolean) }
  }
  return { project, run }
}

test('resume calls the agent only for errored cases, even after one case was re-run; replay never calls it', async () => {
  const { project, run } = tracked()
  expect((await run({ FAIL_FROM: '7' })).code).toBe(1)
  const { latencyMs } = project.records()[0]
  expect(await run({}, ['-t', ' c7$'])).toMatchObject({ calls: ['7'], output: expect.stringMatching(/reply +v1/) })

  expect(await run({ EVAL_RESUME: '1' })).toMatchObject({
    code: 0,
    calls: ['8', '9'],
    output: expect.stringContaining('with 8 reused replies'),
  })
  expect(project.records()[0]).toMatchObject({ reused: true, latencyMs })

  const replay = await run({ EVAL_REPLAY: '1', SCORE: '0.5', EDITED: '1' })
  expect(replay).toMatchObject({ code: 1, calls: [] })
  expect(metricOf(project.summary(), 'a').mean).toBe(0.5)
  expect(replay.output).toContain('9 replies came from an earlier run')
  expect(replay.output).toContain('case "c9": the last run has no reply to this input')
})

test('a killed run leaves the previous report whole and resumes from its own cases, not from older ones', async () => {
  const { project, run } = tracked()
  await run({})
  const before = project.read('reports/latest/summary.json')

  const { child, done } = project.startVitest(['run'], { HANG_AT: '6', VERSION: 'v2' })
  const worker = await vi.waitFor(() => /hanging (\d+)/.exec(project.read('calls.log'))[1], { timeout: 60_000 })
  child.kill('SIGKILL')
  process.kill(Number(worker), 'SIGKILL')
  await done
  expect(project.read('reports/latest/summary.json')).toBe(before)

  expect(await run({ EVAL_RESUME: '1', VERSION: 'v2' })).toMatchObject({ code: 0, calls: ['6', '7', '8', '9'] })
  expect(project.records().map(({ reply }) => reply.text)).toEqual(new Array(10).fill('v2'))
  expect(readdirSync(project.path('reports/.running'))).toEqual([])
})

test("a run that died before its first reply leaves nothing of the older agent's to resume from", async () => {
  const { project, run } = tracked()
  await run({})
  await run({ DIE: '1' })
  expect((await run({ EVAL_RESUME: '1', VERSION: 'v2' })).calls).toHaveLength(10)
  const [log] = readdirSync(project.path('reports/replies'))
  expect(readdirSync(project.path(`reports/replies/${log}`)).filter((name) => name.endsWith('.jsonl'))).toHaveLength(1)
})

test('replay takes the newest reply of each case, across runs of single files', async () => {
  const { project, run } = tracked()
  project.write('evals/b.eval.ts', evalFile(area('b', 'from: cases(2), agent')))
  await run({ VERSION: 'v1' })
  await run({ VERSION: 'v2' }, ['evals/a'])
  await run({}, ['evals/b'])
  expect(await run({ EVAL_REPLAY: '1' })).toMatchObject({ code: 0, calls: [] })
  expect(project.records().filter(({ reply }) => reply.text === 'v2')).toHaveLength(10)
})

test('neither a typo in the eval file nor a re-grading of fewer cases costs a saved reply', async () => {
  const { project, run } = tracked()
  await run({})
  project.write('evals/a.eval.ts', suite.replace('cases(10', 'cases(3'))
  await run({ EVAL_REPLAY: '1' })
  await run({ EVAL_RESUME: '1' })
  project.write('evals/a.eval.ts', 'typo(')
  await run({})
  project.write('evals/a.eval.ts', suite)
  expect(await run({ EVAL_REPLAY: '1' })).toMatchObject({ code: 0, calls: [] })
  // The run with the typo may have been meant for a new agent.
  expect((await run({ EVAL_RESUME: '1' })).calls).toHaveLength(10)
})

test('a reply that arrives after a cancelled area has ended joins the saved ones', () => {
  const project = createProject()
  const journal = new Journal(project.path('journal.jsonl'))
  for (const id of ['in time', 'late']) {
    journal.append({ id })
    journal.close()
  }
  expect(project.read('journal.jsonl')).toBe(jsonl([{ id: 'in time' }, { id: 'late' }]))
})

test('a missing judge halts the run with its setting named, and nothing falls back to the offline one', async () => {
  const project = createProject({
    'evals/a.eval.ts': evalFile(
      area(
        'a',
        `from: cases(500), agent: (input) => { logCall(input); return 'Yes.' }`,
        `await expect(reply).toReturnVerdict('yes')`,
      ),
    ),
  })
  const { code, output } = await project.vitest()
  expect(code).toBe(1)
  expect(project.summary()).toMatchObject({ status: 'fail', halt: { message: expect.stringContaining('EVAL_JUDGE') } })
  expect(output).toContain('the run was halted')
  expect(project.read('calls.log').split('\n').length).toBeLessThan(100)
})
