import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { markup } from './suites/markup.js'

// Each function makes a report by a real run of the built package, and returns the page's path.

const SUITES = 'checks/browser/suites'
// A developer's keys and run modes must not reach the suites.
const cleanEnv = Object.entries(process.env).filter(([name]) => !/^(GITHUB_|EVAL_|OPENAI_|LANGFUSE_)/.test(name))

function node(args: string[], exitCode: number, env: Record<string, string> = {}): string {
  const offline = { EVAL_JUDGE: '', EVAL_AGENT_MODEL: '' }
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    env: { ...Object.fromEntries(cleanEnv), ...offline, ...env },
    encoding: 'utf8',
  })
  assert.equal(status, exitCode, stdout + stderr)
  return stdout
}

function cli(reportsDir: string, ...args: string[]): string {
  return node(['dist/cli.js', ...args, '--reports-dir', reportsDir], 0).trim()
}

function evaluate(reportsDir: string, files: string, exitCode: number, env: Record<string, string> = {}): string {
  const args = ['node_modules/vitest/vitest.mjs', 'run', '--root', '.', '--config', `${SUITES}/vitest.config.ts`]
  node(args, exitCode, { ...env, CHECK_REPORTS_DIR: reportsDir, CHECK_FILES: files })
  return cli(reportsDir, 'report', '--no-open')
}

export const sampleReport = (dir: string): string => evaluate(dir, 'evals/*.eval.ts', 0)

export const largeReport = (dir: string): string => evaluate(dir, `${SUITES}/large.eval.ts`, 0)

/** As a download that broke off leaves it. */
export function cutShortReport(dir: string): string {
  const file = evaluate(dir, `${SUITES}/large.eval.ts`, 0, { CHECK_CASES: '500' })
  truncateSync(file, statSync(file).size - 50)
  return file
}

export function failingReport(dir: string): string {
  evaluate(dir, `${SUITES}/failing.eval.ts`, 1)
  cli(dir, 'baseline')
  return evaluate(dir, `${SUITES}/failing.eval.ts`, 1, { CHECK_BROKEN: '1' })
}

/** Only publishing adds links, so they are put into the saved summary, and `report` makes the page again. */
export function markupReport(dir: string): string {
  rmSync(evaluate(dir, `${SUITES}/markup.eval.ts`, 1))
  const file = join(dir, 'latest/summary.json')
  const links = [
    { label: markup('link'), url: 'http://localhost/run' },
    { label: 'script', url: 'javascript:window.ran=1' },
  ]
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), links }))
  return cli(dir, 'report', '--no-open')
}
