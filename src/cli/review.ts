import { createInterface } from 'node:readline'
import { type Command, Option } from 'commander'
import type { ReviewOptions } from '../review/review.js'
import { reportsDirOption } from './options.js'

const EXAMPLES = `
Examples:
  evalbound review
  evalbound review --list
  evalbound review --accept feature-12 --set expected.verdict=no
  evalbound review --area clarifying --accept-all --into fixtures/clarifying.csv`

export function addReviewCommand(program: Command): void {
  program
    .command('review')
    .description("Accept, edit or reject draft cases and the last run's stale references")
    .argument('[files...]', "files of drafts (default: fixtures/drafts.jsonl and the suite's fixtures)")
    .addOption(new Option('--list', 'only list what awaits review').conflicts(['accept', 'reject', 'acceptAll', 'set']))
    .option('--accept <ids...>', 'accept these without asking')
    .option('--reject <ids...>', 'reject these without asking')
    .option('--accept-all', 'accept every draft (but no stale reference) without asking')
    .option('--set <field=value...>', 'change the one item given to --accept first')
    .option('--area <name>', 'only the items of this area')
    .option('--into <file>', "the fixture for accepted drafts (default: the one that the draft's area reads)")
    .addOption(reportsDirOption())
    .addHelpText('after', EXAMPLES)
    .action(async (files: string[], options: Omit<ReviewOptions, 'root' | 'files' | 'collect'>) => {
      const { review } = await import('../review/review.js')
      const root = process.cwd()
      const collect: ReviewOptions['collect'] = async () => (await import('../plugin/collect.js')).collectAreas(root)
      // The terminal keeps its own line editing, so that an editor can take it over between questions.
      const input = createInterface({ input: process.stdin, terminal: false })
      const answers = input[Symbol.asyncIterator]()
      const ask = async (prompt: string): Promise<string | undefined> => {
        process.stdout.write(prompt)
        const { value } = await answers.next()
        if (!process.stdin.isTTY || value === undefined) process.stdout.write('\n')
        return value
      }
      await review({ ...options, root, files, collect }, { print: console.log, ask }).finally(() => input.close())
    })
}
