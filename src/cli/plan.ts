import type { Command } from 'commander'
import { InputError } from '../core/errors.js'
import { DEFAULT_CONFIDENCE } from '../core/settings.js'
import { numberParser, reportsDirOption } from './options.js'

interface PlanOptions {
  reportsDir: string
  all?: boolean
  quality?: number
  threshold?: number
  cases?: number
  metrics?: number
  confidence?: number
}

const EXAMPLES = `
Examples:
  npx evalbound plan                                         from the last complete run
  npx evalbound plan --quality 0.9 --threshold 0.8           how many cases are needed
  npx evalbound plan --quality 0.9 --cases 60 --metrics 8    what 60 cases can prove and detect`

const share = numberParser('a number from 0 to 1, such as 0.8', (value) => value <= 1)
const level = numberParser('a number from 0.5 to below 1, such as 0.95', (value) => value >= 0.5 && value < 1)
const count = numberParser('a whole number from 1 to 1000000', (n) => Number.isInteger(n) && n >= 1 && n <= 1e6)

export function addPlanCommand(program: Command): void {
  program
    .command('plan')
    .description('work out the cases that a threshold needs, safe thresholds, and the smallest detectable change')
    .option('--quality <share>', "the agent's expected mean score; plans without reading a run", share)
    .option('--threshold <share>', 'the threshold to clear', share)
    .option('--cases <count>', 'the size of the dataset', count)
    .option('--metrics <count>', 'how many gated metrics must all pass (default: 1)', count)
    .option('--confidence <level>', "the gate's confidence (default: the run's, or 0.95)", level)
    .option('--all', 'plan the tracked metrics too, in areas that already gate some')
    .addOption(reportsDirOption())
    .addHelpText('after', EXAMPLES)
    .action(async ({ reportsDir, all, quality, confidence, ...sizes }: PlanOptions): Promise<void> => {
      const { renderTerminal } = await import('../report/terminal.js')
      if (quality !== undefined) {
        const { planFromFlags } = await import('../planning/plan-from-flags.js')
        console.log(
          renderTerminal(
            planFromFlags({ quality, confidence: confidence ?? DEFAULT_CONFIDENCE, metrics: 1, ...sizes }),
          ),
        )
        return
      }
      const [flag] = Object.keys(sizes)
      if (flag)
        throw new InputError(`--${flag} needs --quality, the mean score that you expect, such as --quality 0.9.`)
      const { planFromRun } = await import('../planning/plan-from-run.js')
      console.log(renderTerminal(planFromRun(reportsDir, confidence, all)))
    })
}
