import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { SetupError } from '../core/errors.js'
import type { RunSettings } from '../core/settings.js'
import type { Span } from '../core/span.js'
import { plural } from '../core/text.js'
import { addMoney, type Money } from '../cost/money.js'
import { numberSetting } from '../judge/env.js'
import { formatMoney } from '../report/numbers.js'
import { cacheDir, DEFAULT_REPORTS_DIR } from '../runs/layout.js'
import { inScope } from '../scope/scope.js'
import type { ModelPasses } from './passes/model-passes.js'
import { describeEstimate } from './report.js'
import { Tally } from './tally.js'

export interface AskOptions {
  dryRun?: boolean
  concurrency?: number
  reportsDir?: string
}

const DEFAULT_CONCURRENCY = 8
const PROGRESS_STEPS = 20

/** Prints the estimate, runs the passes under `EVAL_MAX_COST`, and returns the requests that failed, by cause. */
export async function askModel(
  passes: ModelPasses,
  model: string,
  options: AskOptions,
  print: (line: string) => void,
): Promise<Tally> {
  const { dryRun, concurrency = DEFAULT_CONCURRENCY, reportsDir = DEFAULT_REPORTS_DIR } = options
  const maxCost = numberSetting('EVAL_MAX_COST')
  const runDir = mkdtempSync(join(tmpdir(), 'evalbound-mine-'))
  // The cache and the spending cap read these. Mining has no use for a confidence or a seed.
  const run: RunSettings = {
    root: process.cwd(),
    runDir,
    cacheDir: resolve(cacheDir(reportsDir)),
    startedAt: Date.now(),
    confidence: 0,
    seed: 0,
    maxCost,
  }
  try {
    const estimate = await inScope({ run }, () => passes.estimate())
    print(describeEstimate(model, estimate))
    if (dryRun || estimate.requests === 0) return new Tally()
    if (maxCost !== undefined && (estimate.cost === null || maxCost === 0)) {
      const cause = estimate.cost === null ? `the price of ${model} is unknown` : 'it allows no request'
      throw new SetupError(`Cannot mine under EVAL_MAX_COST, because ${cause}. Unset it for this command.`)
    }

    const spans: Span[] = []
    const step = (done: number, total: number): number => Math.floor((done * PROGRESS_STEPS) / total)
    const failures = await inScope({ run, spans }, () =>
      passes.run(concurrency, (done, total) => {
        if (step(done, total) > step(done - 1, total)) print(`  ${done} of ${plural(total, 'request')} done`)
      }),
    )
    const spent = spans.filter(({ cached }) => !cached).reduce<Money>((total, { cost }) => addMoney(total, cost), 0)
    if (typeof spent === 'number') print(`Spent ${formatMoney(spent)}.`)
    return failures
  } finally {
    rmSync(runDir, { recursive: true, force: true })
  }
}
