import type { Command } from 'commander'
import { SetupError } from '../core/errors.js'
import type { Judge } from '../core/judge.js'
import { countParser } from './options.js'

interface Flags {
  judge?: string
  metric?: string
  label?: string
  limit?: number
  json?: boolean
}

const HELP = `
Columns: label (true or false; for verdicts yes, no, unknown or none), answer, and optionally question, id and group.
A column "contexts" selects faithfulness, "reference" answer_correctness, and "rubric" rubric.

Examples:
  npx evalbound calibrate labels.csv --judge offline
  npx evalbound calibrate labels.jsonl --judge gpt-5-mini --metric faithfulness --limit 100`

export function addCalibrateCommand(program: Command): void {
  program
    .command('calibrate')
    .description("measure a judge's agreement with your labels; exits 1 when the judge failed on some rows")
    .argument('<file>', 'labelled replies, in any dataset format')
    .option('--judge <name>', '"offline" or a model name (default: EVAL_JUDGE)')
    .option('--metric <name>', 'faithfulness, answer_correctness, answer_relevancy, rubric or verdict_accuracy')
    .option('--label <column>', 'the column that holds the labels')
    .option('--limit <rows>', 'judge a random sample of this size, the same one each time', countParser(2))
    .option('--json', 'print the result as JSON, with every disagreement')
    .addHelpText('after', HELP)
    .action(async (file: string, { judge, json, ...options }: Flags): Promise<void> => {
      const { calibrate } = await import('../calibration/calibrate.js')
      const { describeCalibration } = await import('../calibration/describe.js')
      const { renderTerminal } = await import('../report/terminal.js')
      const onProgress = process.stderr.isTTY ? showProgress : undefined
      const result = await calibrate(file, await chooseJudge(judge), { ...options, onProgress })
      console.log(json ? JSON.stringify(result, null, 2) : renderTerminal(describeCalibration(result)))
      if (result.judgeErrors.length > 0) process.exitCode = 1
    })
}

async function chooseJudge(name: string | undefined): Promise<Judge> {
  if (name !== undefined) process.env.EVAL_JUDGE = name
  if (!process.env.EVAL_JUDGE?.trim()) {
    throw new SetupError('No judge is set. Pass --judge with a model name or "offline", or set EVAL_JUDGE.')
  }
  const { judgeFromEnv } = await import('../judge/from-env.js')
  return judgeFromEnv()
}

function showProgress(done: number, total: number): void {
  process.stderr.write(`${done < total ? `Judged ${done} of ${total}` : '\u001b[K'}\r`)
}
