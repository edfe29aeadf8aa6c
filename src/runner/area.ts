import { resolve } from 'node:path'
import type { StandardSchemaV1 } from '@standard-schema/spec'
import type { Agent } from '../core/agent.js'
import type { AreaPlan } from '../core/area.js'
import type { LoadedCase } from '../core/case.js'
import { digest } from '../core/digest.js'
import { InputError } from '../core/errors.js'
import { pathFromRoot } from '../datasets/dataset.js'
import { checkExpected } from '../datasets/expected.js'
import { loadCases } from '../datasets/load.js'
import { Problems, placeOf } from '../datasets/problems.js'
import { ReplyLog, seedOf } from '../runs/reply-log.js'
import { unitsOf } from '../summary/case-scores.js'
import type { WorkerSettings } from './channel.js'
import type { CaseBody, EvalOptions } from './options.js'
import { FunctionPace } from './pace.js'

/** One `evalCases` call, with its cases read and checked. */
export interface Area {
  plan: AreaPlan
  cases: LoadedCase[]
  options: EvalOptions
  body: CaseBody
  run: WorkerSettings
  pace: FunctionPace
  /** Where this run's records go. */
  journal: string
  /** The journals to replay or resume from. */
  earlierJournals: string[]
}

/** One agent call to make. */
export interface Attempt {
  item: LoadedCase
  agent: Agent
  variant?: string
  repeat: number
  rank?: number
}

export function prepareArea(
  { name, file, project }: { name: string; file: string; project: string },
  options: EvalOptions,
  body: CaseBody,
  run: WorkerSettings,
): Area {
  const { from, thresholds = {}, schema, agent, variants } = options
  const source = typeof from === 'string' && from !== '' ? resolve(run.projectRoot, from) : from
  const { info, cases } = loadCases(source, { root: run.root, area: name, run })
  if (schema) applySchema(cases, schema)
  checkExpected(cases, options)

  const path = pathFromRoot(file, run.root)
  const log = new ReplyLog(run.repliesDir, project, path)
  const earlierJournals = run.reuse ? log.journals(name, run.reuse) : []
  const seed = (run.isSeedGiven ? undefined : seedOf(earlierJournals)) ?? run.seed
  // A replay has no new reply to keep, so its records last only as long as its run.
  const ownLog = run.reuse === 'replay' ? new ReplyLog(run.runDir, project, path) : log
  const plan: AreaPlan = {
    name,
    file: path,
    dataset: info,
    digest: digest(cases.map(({ id, fingerprint }) => id + fingerprint).join()),
    cases: cases.length,
    units: unitsOf(cases).length,
    repeats: options.repeats ?? 1,
    thresholds,
    budgets: options.budgets,
    variants: variants && Object.keys(variants),
    agent: agent?.name === 'agent' ? undefined : agent?.name || undefined,
    judge: options.judge?.name,
    stopEarly: options.stopEarly && !run.shard && !run.runEveryCase ? { seed } : undefined,
  }
  return {
    plan,
    cases,
    options,
    body,
    run,
    pace: new FunctionPace(name, options.concurrency),
    journal: ownLog.newJournal(name, run.stamp, seed),
    earlierJournals,
  }
}

export function attemptsOf({ plan, options }: Area, item: LoadedCase, rank: number | undefined): Attempt[] {
  const attempts: Attempt[] = []
  for (const variant of plan.variants ?? [undefined]) {
    const agent = (variant === undefined ? options.agent : options.variants?.[variant]) as Agent
    for (let repeat = 0; repeat < plan.repeats; repeat++) attempts.push({ item, agent, variant, repeat, rank })
  }
  return attempts
}

function applySchema(cases: LoadedCase[], schema: StandardSchemaV1): void {
  const problems = new Problems()
  for (const item of cases) {
    const checked = schema['~standard'].validate(item.expected)
    if (checked instanceof Promise) throw new InputError('The "schema" of evalCases must not have async checks.')
    if (!checked.issues) item.expected = checked.value
    for (const { path = [], message } of checked.issues ?? []) {
      const keys = path.map((part) => String(typeof part === 'object' ? part.key : part))
      problems.add(placeOf(item), `${['expected', ...keys].join('.')}: ${message}`)
    }
  }
  problems.throwIfAny()
}
