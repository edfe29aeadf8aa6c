import { expect, test } from 'vitest'
import { area, areaOf, evalFile, metricOf, passing } from '../support/areas.js'
import { configFile, createProject } from '../support/project.js'

test('the gate holds under --reporter, --retry and another pool, and shows in JSON, JUnit and annotations', async () => {
  const secondTry = `agent: (() => { const seen = new Set(); return (input) => { logCall(input); return seen.has(input) ? '1' : (seen.add(input), '0') } })()`
  const project = createProject({
    'evals/gate.eval.ts': evalFile(passing('weak', 5, 15, 0.8)),
    'evals/retry.eval.ts': evalFile(
      area('coloured', 'from: cases(1), agent', 'expect(reply).toSatisfy(() => false)'),
      area('retry', `from: cases(3), ${secondTry}`, `score('ok', Number(reply.text)); expect(reply.text).toBe('1')`),
    ),
  })
  const reporters = ['json', 'junit', 'github-actions'].map((name) => `--reporter=${name}`)
  const files = ['--outputFile.json=out.json', '--outputFile.junit=reports/latest/out.xml']
  const { code, output } = await project.vitest([...reporters, ...files, '--retry=3', '--pool=threads'])

  expect(code).toBe(1)
  expect(metricOf(project.summary(), 'retry').mean).toBe(0)
  expect(project.read('calls.log')).toBe('0\n1\n2\n')
  const gateFile = JSON.parse(project.read('out.json')).testResults.find(({ name }) => name.endsWith('gate.eval.ts'))
  expect(gateFile).toMatchObject({ status: 'failed', message: expect.stringContaining('weak › ok: fail') })
  expect(project.read('reports/latest/out.xml')).toMatch(/<failure message="weak › ok: fail/)
  expect(output).toMatch(/::error file=\S*evals\/gate\.eval\.ts.*line=\d+.*weak › ok/)
  // Vitest colours some assertion messages.
  expect(project.summary().problems[0].message).toMatch(/"c0" failed: expect\(received\)\.toSatisfy\(\)$/)
  expect(project.read('reports/latest/cases.jsonl')).not.toContain('\\u001b')
})

test('with the JSON reporter on stdout, the table goes to stderr', async () => {
  const project = createProject({ 'evals/gate.eval.ts': evalFile(passing('weak', 5, 15, 0.8)) })
  const { child, done } = project.startVitest(['run', '--reporter=json', '--pool=vmThreads'])
  let stdout = ''
  child.stdout.on('data', (text) => (stdout += text))
  const { code, output } = await done
  expect(code).toBe(1)
  expect(output).toContain('FAIL: 0 of 1 gated metric passed')
  expect(stdout).not.toContain('gated metric')
})

test('under test.projects there is one gate, and a project without the plugin is an error', async () => {
  const project = createProject({
    'vitest.config.ts': `import { defineConfig } from 'vitest/config'
      import { evalbound } from 'evalbound/config'
      const evals = (name, plugins, passes) => ({ plugins, test: { name, include: ['evals/*.eval.ts'], env: { PASSES: passes } } })
      export default defineConfig({ test: { projects: [
        evals('good', [evalbound()], '15'), evals('bad', [evalbound()], '2'), evals('bare', [], '15'),
      ] } })`,
    'evals/a.eval.ts': evalFile(passing('rag', 'Number(process.env.PASSES)', 15, 0.8)),
  })
  const { code, output } = await project.vitest()
  expect(code).toBe(1)
  expect(output).toContain('evalCases needs the evalbound plugin')
  expect(output.match(/gated metrics passed/g)).toHaveLength(1)
  expect(project.summary().metrics.map(({ area, verdict }) => `${area} ${verdict}`)).toEqual([
    'bad/rag fail',
    'good/rag pass',
  ])
  expect(new Set(project.records().map((record) => record.area))).toEqual(new Set(['bad/rag', 'good/rag']))

  await project.vitest(['--project=good', '--project=bad'])
  await project.cli(['baseline'])
  await project.vitest(['--project=good'])
  expect(project.summary().metrics).toMatchObject([{ area: 'good/rag', change: { verdict: 'noise' } }])
})

const twoAreas = {
  'evals/a.eval.ts': evalFile(passing('first', 20, 20, 0.5), passing('second', 20, 20, 0.5)),
  'evals/b.eval.ts': evalFile(passing('third', 20, 20, 0.5)),
}

test('a filtered area is partial, never a pass, and fails only in CI', async () => {
  const project = createProject(twoAreas)
  const filter = ['evals/a.eval.ts', '-t', 'first.* c1']
  const local = await project.vitest(filter)
  expect(local.code).toBe(0)
  expect(project.summary()).toMatchObject({ status: 'partial', complete: false })
  expect(project.summary().metrics).toMatchObject([{ area: 'first', n: 11, verdict: 'partial' }])
  expect(local.output).toContain('Not run: second, evals/b.eval.ts.')

  const inCi = await project.vitest(filter, { CI: 'true' })
  expect(inCi.code).toBe(1)
  expect(inCi.output).toContain('first: 11 of 20 cases ran')
})

test('in CI, rows that no area took fail the build', async () => {
  const from = `[{ area: 'rag', input: 1 }, { area: 'rga', input: 2 }]`
  const project = createProject({ 'evals/a.eval.ts': evalFile(area('rag', `from: ${from}, agent`)) })
  expect(await project.vitest([], { CI: '1' })).toMatchObject({
    code: 1,
    output: expect.stringContaining('no area took 1 row'),
  })
})

test('a run that is cancelled between two eval files is no pass, and fails in CI', async () => {
  const project = createProject({
    ...twoAreas,
    'vitest.config.ts': configFile(
      '',
      `maxWorkers: 1, reporters: [{ onInit(vitest) { this.vitest = vitest },
        onTestModuleEnd() { this.vitest.cancelCurrentRun('keyboard-input') } }]`,
    ),
  })
  await project.vitest()
  expect(project.summary()).toMatchObject({ status: 'partial', complete: false, filesNotRun: [expect.any(String)] })
  expect(await project.vitest([], { CI: '1' })).toMatchObject({
    code: 1,
    output: expect.stringContaining('The run was cancelled before evals/'),
  })
})

test('a config whose include misses the evals says that no gate ran, and fails in CI', async () => {
  const project = createProject({
    ...twoAreas,
    'vitest.config.ts': configFile().replace('evals/**/*.eval.ts', '*.test.ts'),
    'a.test.ts': `import { test } from 'vitest'; test('a', () => {})`,
    'b.test.ts': `import { test } from 'vitest'; test('b', () => {})`,
  })
  const [whole, filtered] = await Promise.all([[], ['a.test']].map((filter) => project.vitest(filter, { CI: '1' })))
  expect(whole).toMatchObject({ code: 1, output: expect.stringContaining('No gate ran') })
  expect(filtered.code).toBe(0)
})

test('a run with --exclude is not complete', async () => {
  const project = createProject(twoAreas)
  await project.vitest(['--exclude', 'evals/b.eval.ts'])
  expect(project.summary()).toMatchObject({ complete: false, filesNotRun: ['evals/b.eval.ts'] })
})

test('a run whose --project leaves out a project with evals is not complete', async () => {
  const project = createProject({
    ...twoAreas,
    'vitest.config.ts': `import { evalbound } from 'evalbound/config'
      const inline = (name, include) => ({ extends: true, test: { name, include } })
      export default { plugins: [evalbound()], test: { projects: [
        inline('a', ['evals/a.eval.ts']), inline('b', ['evals/b.eval.ts']), inline('unit', ['*.test.ts']), 'packages/*',
      ] } }`,
    'unit.test.ts': '',
    'packages/shop/vitest.config.ts': configFile(),
    'packages/shop/evals/c.eval.ts': evalFile(passing('fourth', 20, 20, 0.5)),
  })
  await project.vitest(['--project=a'])
  expect(project.summary()).toMatchObject({
    complete: false,
    filesNotRun: ['evals/b.eval.ts', 'packages/shop/evals/c.eval.ts'],
  })
  await project.vitest(['--project=!unit'])
  expect(project.summary()).toMatchObject({ status: 'pass', complete: true })
})

test('of source files, one that no eval file imports selects all, as it may be the agent behind a URL', async () => {
  const project = createProject({
    ...twoAreas,
    'evals/a.eval.ts': `import '../helper.js'\n${twoAreas['evals/a.eval.ts']}`,
    'helper.js': '',
    'server.js': '',
  })
  await project.startVitest(['related', '--run', 'helper.js']).done
  expect(project.summary().filesNotRun).toEqual(['evals/b.eval.ts'])
  await project.startVitest(['related', '--run', 'helper.js', 'server.js']).done
  expect(project.summary().complete).toBe(true)
})

test('an edited fixture selects the evals, though nothing imports it', async () => {
  const project = createProject({ 'evals/a.eval.ts': evalFile(passing('weak', 5, 15, 0.8)), 'fixtures/a.jsonl': '' })
  expect((await project.startVitest(['related', '--run', 'fixtures/a.jsonl']).done).code).toBe(1)
  expect(metricOf(project.summary(), 'weak').verdict).toBe('fail')
})

test.each([
  ['describe.skip', 'first'],
  ['describe.only', 'second'],
])('in CI, an area that %s left out fails the build', async (describeAs, leftOut) => {
  const project = createProject({
    'evals/a.eval.ts': evalFile(
      area('first', 'from: cases(2), agent', undefined, describeAs),
      passing('second', 20, 20, 0.5),
    ),
  })
  const { code, output } = await project.vitest(['--allowOnly'], { CI: '1' })
  expect(code).toBe(1)
  expect(areaOf(project.summary(), leftOut).state).toBe('not_run')
  expect(output).toContain('With CI set, an area must run whole')
})
