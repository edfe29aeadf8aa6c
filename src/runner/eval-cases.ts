import { resolve } from 'node:path'
import { afterAll, afterEach, beforeAll, inject, type RunnerTestFile, type TestContext, TestRunner, test } from 'vitest'
import { type LoadedCase, MUST_PASS_TAG, type Untyped } from '../core/case.js'
import { InputError, SetupError } from '../core/errors.js'
import { type Area, attemptsOf, prepareArea } from './area.js'
import { CaseRunner } from './case-runner.js'
import type { CaseMeta } from './channel.js'
import { EarlyStop } from './early-stop.js'
import { type CaseBody, checkEvalOptions, type EvalOptions } from './options.js'

// A retry would keep the best of several replies, and the agent has its own timer.
const TEST_OPTIONS = { concurrent: true, retry: 0, repeats: 0, timeout: 0 }

/**
 * Makes one test of each case in a dataset: it calls the agent, and `body` scores the reply.
 * The enclosing `describe` names the area, and the gate judges it once all cases are in.
 */
export function evalCases<Input = Untyped, Expected = Untyped>(
  options: EvalOptions<Input, Expected>,
  body: CaseBody<Input, Expected>,
): void {
  const run = inject('evalbound')
  if (!run) {
    throw new SetupError(
      "evalCases needs the evalbound plugin, or no gate would run. Add `plugins: [evalbound()]`, from 'evalbound/config', " +
        'to the Vitest config; under test.projects, to the project that holds this file.',
    )
  }
  const suite = TestRunner.getCurrentSuite()
  const { name, file } = suite
  if (!name) throw new InputError('Call evalCases inside a describe block, whose name becomes the name of the area.')
  checkEvalOptions(name, options, body)

  // Before the dataset is read, so that mending a broken one re-runs the file.
  watchFiles(file, [options.from, ...(options.watch ?? [])], run.projectRoot)
  const area = prepareArea({ name, file: file.filepath, project: file.projectName ?? '' }, options, body, run)
  declare(file, area)
  register(area, suite.tasks)
}

function watchFiles(file: RunnerTestFile, sources: unknown[], root: string): void {
  file.meta.evalFile ??= { areas: [], watched: [] }
  for (const source of sources) if (typeof source === 'string') file.meta.evalFile.watched.push(resolve(root, source))
}

function declare({ meta: { evalFile } }: RunnerTestFile, { plan, run }: Area): void {
  if (!evalFile) return
  if (evalFile.areas.some(({ name }) => name === plan.name)) {
    throw new InputError(`The area "${plan.name}" has two evalCases calls. Give each a describe with its own name.`)
  }
  evalFile.areas.push(plan)
  evalFile.shard = run.shard
}

function register(area: Area, siblings: { mode: string; meta?: { evalCase?: CaseMeta } }[]): void {
  const { plan, cases, run } = area
  const runner = new CaseRunner(area)
  const earlyStop = plan.stopEarly && new EarlyStop(area)
  const order: { item: LoadedCase; rank?: number }[] = earlyStop?.order() ?? cases.map((item) => ({ item }))
  const ranks = new Map<CaseMeta | undefined, number | undefined>()

  for (const [index, { item, rank }] of order.entries()) {
    const evalCase: CaseMeta = { area: plan.name }
    // Every shard declares every case, so that a test has the same id in each blob.
    const isElsewhere = run.shard !== undefined && index % run.shard.count !== run.shard.index - 1
    const skip = isElsewhere ? { skip: true } : undefined
    test(item.id, { ...TEST_OPTIONS, ...skip, meta: { evalCase } }, (context) => runCase(item, rank, context))
    if (earlyStop) ranks.set(siblings.at(-1)?.meta?.evalCase, rank)
  }
  afterAll(() => runner.close())

  if (earlyStop) {
    beforeAll(() => {
      if (siblings.some(({ meta, mode }) => ranks.has(meta?.evalCase) && mode !== 'run')) earlyStop.abandon()
    })
    // A hook, since it runs even when a failed beforeEach kept the case from starting.
    afterEach(({ task: { meta } }) => {
      const rank = ranks.get(meta.evalCase)
      if (rank === undefined) return
      if (meta.evalCase?.results) earlyStop.finish(rank, meta.evalCase.results)
      else earlyStop.abandon()
    })
  }

  async function runCase(item: LoadedCase, rank: number | undefined, context: TestContext): Promise<void> {
    const meta = context.task.meta.evalCase as CaseMeta
    if (earlyStop && rank !== undefined) {
      await earlyStop.turnOf(rank)
      if (earlyStop.decidedAt !== undefined && !item.tags?.includes(MUST_PASS_TAG)) {
        meta.decidedAt = earlyStop.decidedAt
        context.skip('the area was already decided')
      }
    }
    const ends = await Promise.all(attemptsOf(area, item, rank).map((attempt) => runner.run(attempt)))
    const results = ends.flatMap(({ result }) => result ?? [])
    if (results.length < ends.length) context.skip('the run was halted')
    meta.results = results
    // The gated variant's attempts come first. Another variant's failure is a finding, not a broken build.
    const failure = ends.slice(0, plan.repeats).find((end) => end.failure)?.failure
    if (failure) throw failure.error
  }
}
