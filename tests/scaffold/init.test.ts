import { rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { createProject } from '../support/project.js'

const CONFIG = ['--config', 'vitest.evals.config.mts']

test('in an empty project: tracked metrics first, then suggested thresholds, and a re-run command that works', async () => {
  const project = createProject()
  for (const file of ['package.json', 'vitest.config.ts']) rmSync(project.path(file))
  expect((await project.cli(['init'])).code).toBe(0)
  expect(JSON.parse(project.read('package.json')).scripts.eval).toBe(`vitest run ${CONFIG.join(' ')}`)

  expect(await project.vitest(CONFIG)).toMatchObject({ code: 0, output: expect.stringContaining('evalbound plan') })
  expect(project.summary().metrics.map(({ n, verdict }) => [n, verdict])).toEqual(new Array(3).fill([12, 'tracked']))
  expect(await project.cli(['plan'])).toMatchObject({ code: 0, output: expect.stringContaining('answer_correctness') })
  expect((await project.cli(['check'])).code).toBe(0)

  const evalFile = 'evals/support.eval.ts'
  project.write(evalFile, project.read(evalFile).replace('thresholds: {}', 'thresholds: { answer_correctness: 0.99 }'))
  const [, args, pattern] = /npx vitest run (.*) -t '(.*)'/.exec((await project.vitest(CONFIG)).output)
  await project.vitest([...args.split(' '), '-t', pattern])
  expect(project.records()).toHaveLength(1)

  // As Notepad saves it. A lost first line would leave the offline judge in place.
  project.write('.env', '\uFEFFEVAL_JUDGE=some-model\r\n')
  expect(await project.vitest(CONFIG)).toMatchObject({ code: 1, output: expect.stringContaining('OPENAI_API_KEY') })
})

test("in an existing project: nothing is overwritten, and the project's own tests run as before", async () => {
  const own = {
    'vitest.config.ts': `export default { test: { globals: true } }`,
    'own.test.ts': `test('own', () => expect(1).toBe(1))`,
    'setup/index.ts': 'export const database = 1\n',
    '.env.example': 'DATABASE_URL=\n',
    '.gitignore': 'out\n',
  }
  const project = createProject({ ...own, 'package.json': '{\r\n\t"scripts": { "eval": "./mine" }\r\n}\r\n' })
  const { output } = await project.cli(['init'])
  for (const [file, content] of Object.entries(own)) expect(project.read(file)).toBe(content)
  expect(project.read('package.json')).toContain('\r\n\t\t"eval": "./mine",\r\n')
  expect(output).toContain(`npx vitest run ${CONFIG.join(' ')}`)
  expect(output).toContain('add it to .gitignore first')
  expect((await project.cli(['init'])).output).not.toContain('created')

  const [tests, evals] = await Promise.all([project.vitest(), project.vitest(CONFIG)])
  expect(tests).toMatchObject({ code: 0, output: expect.stringMatching(/Tests +1 passed/) })
  expect(evals.code).toBe(0)
})
