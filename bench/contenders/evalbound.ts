import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Summary } from '../../src/summary/summary.js'
import { RAG_CASE, RAG_STATEMENTS } from '../inputs/cases.js'
import { expectEqual, type Job } from '../measure/job.js'
import { REPO } from '../options.js'
import type { ChatRequest } from '../stub-model.js'
import type { Contender } from './contender.js'
import { homeOf, installOnce, modulePath, npm, npmInstall, packageVersion, pinned } from './install.js'
import { readJson, remove, suiteProject } from './project.js'
import { vitestJob } from './vitest.js'

export const EVALBOUND_HOME = homeOf('evalbound')
const TARBALL = /^evalbound-.*\.tgz$/
const SAMPLE_PACKAGES = ['@orama/stopwords', 'langchain', 'minisearch', 'zod']
const REPORTS = ['summary.json', 'summary.md', 'cases.jsonl', 'index.html']

export const evalbound: Contender = {
  name: 'evalbound',
  isPeer: false,
  install,
  version: () => `${packageVersion(EVALBOUND_HOME, 'evalbound')}, from npm pack`,
  job(suite, cases) {
    const job = evalJob(suiteProject('evalbound', suite, cases), suite, cases)
    const env =
      suite === 'instant' ? undefined : { EVAL_JUDGE: 'gpt-4o-mini', EVAL_EMBEDDINGS: 'text-embedding-3-small' }
    return { ...job, env }
  },
  judgeReply,
}

function install(): void {
  const home = EVALBOUND_HOME
  const packages = ['vitest', ...SAMPLE_PACKAGES].map(pinned)
  installOnce(home, packages.join(' '), () => npmInstall(home, packages))

  const tarballs = (): string[] => readdirSync(home).filter((file) => TARBALL.test(file))
  // The version stays the same from build to build, so npm would keep the old copy.
  remove(home, 'node_modules/evalbound', ...tarballs())
  npm(REPO, ['pack', '--pack-destination', home])
  npmInstall(home, ['--no-save', `./${tarballs()[0]}`])
}

/** Runs one file of `bench/suites/evalbound/` from an empty reports folder. */
export function evalJob(dir: string, suite: string, cases: number): Job {
  const job = vitestJob(EVALBOUND_HOME, dir, [], cases)
  for (const file of readdirSync(dir)) if (file.endsWith('.eval.ts') && file !== `${suite}.eval.ts`) remove(dir, file)
  return {
    ...job,
    prepare: () => remove(dir, 'reports'),
    check(output) {
      job.check(output)
      checkReports(dir, cases)
    },
  }
}

export function cliCommand(...args: string[]): string[] {
  return [process.execPath, modulePath(EVALBOUND_HOME, 'evalbound/dist/cli.js'), ...args]
}

export const latestSummary = (dir: string): Summary => readJson(dir, 'reports/latest/summary.json')

export function lineCount(file: string): number {
  const bytes = readFileSync(file)
  let lines = 0
  for (let at = bytes.indexOf('\n'); at >= 0; at = bytes.indexOf('\n', at + 1)) lines++
  return lines
}

function checkReports(dir: string, cases: number): void {
  const latest = join(dir, 'reports/latest')
  for (const report of REPORTS) expectEqual(`${report} written`, existsSync(join(latest, report)), true)
  expectEqual('saved cases', lineCount(join(latest, 'cases.jsonl')), cases)
  const { metrics } = latestSummary(dir)
  expectEqual('has metrics', metrics.length > 0, true)
  for (const { metric, cases: scored, agentErrors, judgeErrors, missing, mean } of metrics) {
    expectEqual(`cases scored on ${metric}`, scored - agentErrors - judgeErrors - missing, cases)
    expectEqual(`${metric} above 0`, (mean ?? 0) > 0, true)
  }
}

function judgeReply({ response_format }: ChatRequest): string {
  const claims = (source = ''): object[] =>
    RAG_STATEMENTS.map((text) => ({ text, evidence: source.split('. ')[0], reason: 'Stated.', supported: true }))
  const replies: Record<string, object> = {
    grade: { reason: 'It does.', score: 1 },
    check_claims: { claims: claims(RAG_CASE.expected.contexts[0]) },
    compare_claims: { claims: claims(RAG_CASE.expected.reference), missed: [] },
    infer_questions: { questions: Array(3).fill(RAG_CASE.input), noncommittal: false, hedged: false },
  }
  return JSON.stringify(replies[response_format?.json_schema?.name ?? ''])
}
