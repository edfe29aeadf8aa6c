import { spawn } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { stripVTControlCharacters } from 'node:util'
import { afterAll } from 'vitest'

export const REPO = fileURLToPath(new URL('../..', import.meta.url))
const VITEST = join(REPO, 'node_modules/vitest/vitest.mjs')
const CLI = join(REPO, 'dist/cli.js')

export const configFile = (pluginOptions = '', testOptions = '') => `
import { defineConfig } from 'vitest/config'
import { evalbound } from 'evalbound/config'
export default defineConfig({
  plugins: [evalbound(${pluginOptions})],
  test: { include: ['evals/**/*.eval.ts'], ${testOptions} },
})`

export const jsonl = (rows) => `${rows.map((row) => JSON.stringify(row)).join('\n')}\n`

// A developer's keys, the CI flag and a git hook's variables must not change what a test sees.
export const cleanEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(CI$|GIT_|GITHUB_|VITEST|EVAL_|OPENAI_|LANGFUSE_|LANGSMITH_|(FORCE|NO)_COLOR|NODE_ENV$|TEST$)/.test(name),
  ),
)

const roots = []
afterAll(() => {
  for (const root of roots) rmSync(root, { recursive: true, force: true })
})

/** A scratch project with the built package installed, run by real Vitest and CLI processes. */
export function createProject(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'evalbound-')))
  roots.push(root)
  const path = (file) => join(root, file)
  const read = (file) => readFileSync(path(file), 'utf8')
  const write = (file, content) => {
    mkdirSync(dirname(path(file)), { recursive: true })
    writeFileSync(path(file), content)
  }
  const link = (name, target = join(REPO, 'node_modules', name)) => {
    mkdirSync(dirname(path(`node_modules/${name}`)), { recursive: true })
    symlinkSync(realpathSync(target), path(`node_modules/${name}`), 'junction')
  }
  // In colour, as users run it.
  const start = (script, args, env) => {
    const child = spawn(process.execPath, [script, ...args], {
      cwd: root,
      env: { ...cleanEnv, FORCE_COLOR: '1', ...env },
    })
    let printed = ''
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding('utf8').on('data', (text) => (printed += text))
    const output = () => stripVTControlCharacters(printed)
    const done = new Promise((resolve) => child.on('close', (code) => resolve({ code, output: output() })))
    return { child, output, done }
  }

  link('evalbound', REPO)
  link('vitest')
  const defaults = { 'package.json': '{ "type": "module" }', 'vitest.config.ts': configFile() }
  for (const [file, content] of Object.entries({ ...defaults, ...files })) write(file, content)

  return {
    root,
    path,
    read,
    write,
    /** Makes one of the repository's packages importable in the project. */
    link,
    startVitest: (args = [], env = {}) => start(VITEST, args, env),
    startCli: (args, env = {}) => start(CLI, args, env),
    vitest: (args = [], env = {}) => start(VITEST, ['run', ...args], env).done,
    cli: (args, env = {}) => start(CLI, args, env).done,
    summary: () => JSON.parse(read('reports/latest/summary.json')),
    records: () =>
      read('reports/latest/cases.jsonl')
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
  }
}
