import { afterAll, afterEach, beforeAll, type RunnerTestCase, type SuiteCollector, type TestContext } from 'vitest'
import { type LoadedCase, MUST_PASS_TAG } from '../core/case.js'
import { type Area, attemptsOf } from './area.js'
import { CaseRunner } from './case-runner.js'
import { type CaseMeta, metaOf } from './channel.js'
import { EarlyStop } from './early-stop.js'

export function registerTests(area: Area, suite: SuiteCollector): void {
  const { plan, cases, run } = area
  const runner = new CaseRunner(area)
  const earlyStop = plan.stopEarly && new EarlyStop(area)
  const order: { item: LoadedCase; rank?: number }[] = earlyStop?.order() ?? cases.map((item) => ({ item }))
  const rankOfTest = new Map<RunnerTestCase, number>()

  for (const [index, { item, rank }] of order.entries()) {
    const evalCase: CaseMeta = { area: plan.name }
    const task = suite.task(item.id, {
      handler: (context) => runCase(item, rank, context),
      meta: { evalCase } as object,
      // Every shard declares every case, so that a test has the same id in each blob.
      skip: run.shard !== undefined && index % run.shard.count !== run.shard.index - 1,
      concurrent: true,
      // A retry would keep the best of several replies, and the agent has its own timer.
      retry: 0,
      repeats: 0,
      timeout: 0,
      fails: false,
    })
    if (rank !== undefined) rankOfTest.set(task, rank)
  }
  afterAll(() => runner.close())
  if (earlyStop) feedEarlyStop(earlyStop, rankOfTest)

  async function runCase(item: LoadedCase, rank: number | undefined, context: TestContext): Promise<void> {
    const meta = metaOf(context.task).evalCase as CaseMeta
    if (earlyStop && rank !== undefined) {
      await earlyStop.turnOf(rank)
      if (earlyStop.decidedAt !== undefined && !item.tags?.includes(MUST_PASS_TAG)) {
        meta.decidedAt = earlyStop.decidedAt
        context.skip('the area was already decided')
      }
    }
    const ends = await Promise.all(attemptsOf(area, item, rank).map((attempt) => runner.run(attempt, context.signal)))
    const results = ends.flatMap(({ result }) => result ?? [])
    if (results.length < ends.length) context.skip('the run was halted')
    meta.results = results
    // The gated variant's attempts come first. That another variant falls short does not break the build.
    const failure = ends.find(({ failure }, index) => failure && (index < plan.repeats || !failure.isFinding))?.failure
    if (failure) throw failure.error
  }
}

function feedEarlyStop(earlyStop: EarlyStop, rankOfTest: Map<RunnerTestCase, number>): void {
  beforeAll(() => {
    if ([...rankOfTest.keys()].some(({ mode }) => mode !== 'run')) earlyStop.abandon()
  })
  // A hook, since it runs even when a failed beforeEach kept the case from starting.
  afterEach(({ task }) => {
    const rank = rankOfTest.get(task)
    if (rank === undefined) return
    const results = metaOf(task).evalCase?.results
    if (results) earlyStop.finish(rank, results)
    else earlyStop.abandon()
  })
}
