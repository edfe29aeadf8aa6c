import { type Command, Option } from 'commander'
import { SetupError } from '../core/errors.js'
import type { Langfuse } from '../langfuse/client.js'
import type { SyncOptions } from '../langfuse/sync/compare.js'
import type { TracesOptions } from '../langfuse/traces/pull-traces.js'
import { terminalText } from '../report/escape.js'
import { latestDir } from '../runs/layout.js'
import { countParser, repeated, reportsDirOption } from './options.js'

const EXAMPLES = {
  push: ['push fixtures/support.jsonl --dry-run', 'push fixtures/support.jsonl --dataset support/v2'],
  pull: ['pull fixtures/support.jsonl', 'pull fixtures/support.csv --dataset support/v2 --force'],
  publish: ['publish', 'publish reports/last-complete'],
  traces: [
    'traces --area rag --since 24h --score "helpfulness<0.5"',
    'traces --tag billing --recorded fixtures/production.jsonl',
  ],
}
const EXIT_DELAY_MS = 200

const examples = (lines: string[]): string =>
  `\nExamples:\n${lines.map((line) => `  evalbound langfuse ${line}`).join('\n')}`

export function addLangfuseCommand(program: Command): void {
  const langfuse = program
    .command('langfuse')
    .description('sync datasets with Langfuse, publish a run, or pull production traces')
    .addHelpText('after', '\nIt reads LANGFUSE_BASE_URL, LANGFUSE_PUBLIC_KEY and LANGFUSE_SECRET_KEY, from .env too.')
    .addHelpText('after', examples(Object.values(EXAMPLES).map(([first = '']) => first)))

  addSync(langfuse, 'push', "copy a fixture's changes to a dataset")
  addSync(langfuse, 'pull', "copy a dataset's changes to a fixture")

  langfuse
    .command('publish')
    .description('send a saved run, or what is still missing of it')
    .argument('[run]', "a saved run's folder (default: the latest)")
    .addOption(reportsDirOption())
    .addHelpText('after', examples(EXAMPLES.publish))
    .action((run: string | undefined, { reportsDir }: { reportsDir: string }) =>
      withLangfuse((client) => publish(client, run ?? latestDir(reportsDir))),
    )

  langfuse
    .command('traces')
    .description('turn production traces into drafts, or into a fixture of recorded replies')
    .option('--area <name>', 'the area of the drafts')
    .option('--out <file>', 'the file of drafts (default: fixtures/drafts.jsonl)')
    .addOption(new Option('--recorded <fixture>', 'write cases for recordedAgent, not drafts').conflicts('out'))
    .option('--since <time>', 'an age, a date in UTC, or a time with its zone', '7d')
    .option('--until <time>', 'the same, for the end')
    .option('--tag <tag>', 'only traces with this tag; repeatable', repeated)
    .option('--score <test>', 'only traces with such a score: "helpfulness<0.5", "thumbs_up=false"')
    .option('--name <name>', 'only traces of this name')
    .option('--environment <name>', 'only this environment (default: all but those of experiments)')
    .option('--limit <count>', 'the most traces to take', countParser(1), 100)
    .option('--mask-name <name>', 'another name to mask; repeatable', repeated)
    .option('--no-mask', 'write personal data as it is')
    .addHelpText('after', examples(EXAMPLES.traces))
    .action((options: TracesOptions) =>
      withLangfuse(async (client) => {
        const { pullTraces } = await import('../langfuse/traces/pull-traces.js')
        print(await pullTraces(client, options))
      }),
    )
}

function addSync(langfuse: Command, direction: 'push' | 'pull', description: string): void {
  langfuse
    .command(direction)
    .description(description)
    .argument('<fixture>', 'a file of cases')
    .option('--dataset <name>', "the dataset (default: the one last synced, else the file's name)")
    .option('--dry-run', 'only say what would change')
    .option('--force', `settle conflicts by overwriting ${direction === 'push' ? 'Langfuse' : 'the fixture'}`)
    .addHelpText('after', examples(EXAMPLES[direction]))
    .action((file: string, flags: Omit<SyncOptions, 'file'>) =>
      withLangfuse(async (client) => {
        const sync =
          direction === 'push'
            ? (await import('../langfuse/sync/push.js')).push
            : (await import('../langfuse/sync/pull.js')).pull
        const { lines, isClean } = await sync(client, { ...flags, file })
        print(lines)
        if (!isClean) process.exitCode = 1
      }),
    )
}

async function publish(client: Langfuse, dir: string): Promise<void> {
  const { publishRun } = await import('../langfuse/publish/publish.js')
  const { failureBlocks, publishedBlocks } = await import('../langfuse/publish/report.js')
  const { renderTerminal } = await import('../report/terminal.js')
  try {
    console.log(renderTerminal(publishedBlocks(await publishRun(client, { dir, root: process.cwd() }))))
  } catch (error) {
    if (!(error instanceof SetupError)) throw error
    console.error(renderTerminal(failureBlocks(error.message, dir)))
    process.exitCode = 1
  }
}

async function withLangfuse(action: (client: Langfuse) => Promise<void>): Promise<void> {
  const connection = (await import('../langfuse/connection.js')).readConnection(process.env)
  const { Langfuse } = await import('../langfuse/client.js')
  try {
    await action(new Langfuse(connection))
  } finally {
    // After a network fault the SDK leaves its timer running, which would hold the process for minutes.
    setTimeout(() => process.exit(), EXIT_DELAY_MS).unref()
  }
}

function print(lines: string[]): void {
  for (const line of lines) console.log(terminalText(line))
}
