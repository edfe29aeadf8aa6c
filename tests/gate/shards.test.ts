import { execFileSync, spawnSync } from 'node:child_process'
import { copyFileSync, existsSync, rmSync } from 'node:fs'
import { beforeAll, expect, test } from 'vitest'
import { area, evalFile, metricOf, passing } from '../support/areas.js'
import { cleanEnv, createProject } from '../support/project.js'

// Only the first shard's cases score low, so a merge that saw just the last shard would pass.
const project = createProject({
  'evals/a.eval.ts': evalFile(
    area(
      'rag',
      `from: cases(90, (index) => ({ group: 'g' + (index % 50) })), repeats: 2, thresholds: { ok: Number(process.env.BAR ?? 0.9) },
       agent: (input) => span('search', () => { logCall(input); return 'reply ' + input })`,
      `score('ok', input % 3 === 0 ? (input % 7) / 7 : 1); expect(input).not.toBe(Number(process.env.BROKEN))`,
    ),
  ),
})
const blob = (index) => `blobs/${index}.json`
const shard = (index, env = {}) =>
  project.vitest([`--shard=${index}/3`, '--reporter=blob', `--outputFile=${blob(index)}`], { CI: '1', ...env })
const merge = (...args) => project.vitest(['--merge-reports=blobs', ...args], { CI: '1' })

let single
let shardRuns
beforeAll(async () => {
  await project.vitest()
  single = project.summary()
  project.write('calls.log', '')
  shardRuns = [await shard(1), await shard(2), await shard(3)]
}, 120_000)

test('shards split one dataset by case and give no verdict', () => {
  expect(shardRuns.map(({ code }) => code)).toEqual([0, 0, 0])
  expect(shardRuns[0].output).toContain('Shard 1/3 ran 30 cases and gives no verdict')
  expect(project.read('calls.log').trim().split('\n')).toHaveLength(180)
  expect(project.summary().status).toBe('partial')
})

test("the merge gives the single run's numbers, records and JUnit", async () => {
  rmSync(project.path('reports'), { recursive: true })
  const { code } = await merge('--reporter=junit', '--outputFile=out.xml')
  const { n, mean, lower, upper, verdict } = metricOf(single, 'rag')
  expect(verdict).toBe('fail')
  expect(code).toBe(1)
  expect(metricOf(project.summary(), 'rag')).toMatchObject({ n, mean, lower, upper, verdict })
  expect(project.records()).toHaveLength(180)
  expect(project.records()[0]).toMatchObject({ reply: { text: 'reply 0' }, spans: [{ name: 'search' }] })
  expect(project.read('out.xml')).toMatch(/<testsuites [^>]*tests="91" failures="1"/)
  expect(project.read('out.xml')).not.toContain('<skipped')
  expect(existsSync(project.path('reports/last-complete'))).toBe(false)
})

test('a missing or repeated shard fails', async () => {
  copyFileSync(project.path(blob(1)), project.path('kept.json'))
  copyFileSync(project.path(blob(2)), project.path(blob(1)))
  const { code, output } = await merge()
  copyFileSync(project.path('kept.json'), project.path(blob(1)))
  expect(code).toBe(1)
  expect(output).toContain('shard 1/3 is missing, shard 2/3 is repeated')
  expect(project.summary()).toMatchObject({ status: 'fail', complete: false })
})

test('an assertion that failed in an early shard, and a shard of another suite, fail the merge', async () => {
  await shard(1, { BROKEN: '3', BAR: '0.1' })
  const { code, output } = await merge()
  expect(code).toBe(1)
  expect(output).toContain('"c3" failed')
  expect(output).toContain('the shards did not run the same cases, thresholds and judge')
})

const hasGit = spawnSync('git', ['--version']).status === 0

test.runIf(hasGit)('a blob left from another commit or another judge fails the merge', async () => {
  const judge = `judge: Object.assign(offlineJudge(), { name: process.env.JUDGE ?? 'usual' })`
  const repo = createProject({ 'evals/a.eval.ts': evalFile(passing('rag', 40, 40, 0.5, judge)) })
  const settings = ['user.name=test', 'user.email=test@example.com', 'commit.gpgSign=false']
  const git = (...args) =>
    execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], { cwd: repo.root, env: cleanEnv })
  const half = (index, env) =>
    repo.vitest([`--shard=${index}/2`, '--reporter=blob', `--outputFile=${blob(index)}`], env)
  const mergeHalves = () => repo.vitest(['--merge-reports=blobs'])
  git('init', '--quiet')
  git('commit', '--allow-empty', '--message=Write the prompt')
  await half(1)
  git('commit', '--allow-empty', '--message=Edit the prompt')
  await half(2)
  expect(await mergeHalves()).toMatchObject({
    code: 1,
    output: expect.stringMatching(/the blobs come from commits \w{12} and \w{12}\./),
  })

  await half(1, { JUDGE: 'lenient' })
  expect(await mergeHalves()).toMatchObject({ code: 1, output: expect.stringContaining('did not run the same') })
  await half(1)
  expect((await mergeHalves()).code).toBe(0)
})
