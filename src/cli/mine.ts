import { type Command, Option } from 'commander'
import { DATE_ORDERS } from '../core/calendar.js'
import type { MineOptions } from '../mining/mine.js'
import { countParser, numberParser, repeated, reportsDirOption } from './options.js'

type Flags = MineOptions & { chat?: string[]; column?: string[]; maskName?: string[]; categories?: string }

const EXAMPLES = `
Examples:
  evalbound mine ChatExport/ --model gpt-5-mini --dry-run
  evalbound mine result.json --model gpt-5-mini --staff "Anna K" --staff user4021
  evalbound mine tickets.csv --column text=Body --date-order day-first`

const hours = numberParser('a number of hours from 0.01 up', (value) => value >= 0.01)

export function addMineCommand(program: Command): void {
  program
    .command('mine')
    .description('draft cases from support chats: clarifying questions and feature questions')
    .argument('<export>', 'a Telegram Desktop export (its folder, result.json or a page) or a table of messages')
    .option('--staff <name>', 'a name or id of support staff; repeatable (default: suggested from the chat)', repeated)
    .option('--chat <name>', 'only this chat of an account; repeatable', repeated)
    .option('--model <name>', 'a model at OPENAI_BASE_URL, or "offline" for rules (default: EVAL_JUDGE, else rules)')
    .addOption(new Option('--model-module <file>', 'a module that exports any LangChain chat model').conflicts('model'))
    .option('--dry-run', 'stop after the estimate')
    .option('--out <file>', 'the file of drafts (default: fixtures/drafts.jsonl)')
    .option('--categories <file>', 'your own categories of question, as JSON or YAML')
    .option('--gap-hours <hours>', 'the silence that ends a conversation (default: 2)', hours)
    .option('--mask-name <name>', 'another name to mask; repeatable', repeated)
    .option('--keep <word>', 'a word never to mask as a name; repeatable', repeated)
    .option('--no-mask', 'send and write personal data as it is')
    .option('--column <field=header>', "a table's column, when it is not recognised; repeatable", repeated)
    .addOption(new Option('--date-order <order>', "how to read a table's 03/04/2024").choices(DATE_ORDERS))
    .option('--batch-tokens <count>', 'chat text in one request (default: 5000)', countParser(200))
    .option('--concurrency <count>', 'requests at once (default: 8)', countParser(1))
    .addOption(reportsDirOption())
    .addHelpText('after', EXAMPLES)
    .action(async (path: string, { chat, column = [], maskName, categories, ...flags }: Flags) => {
      const { mine } = await import('../mining/mine.js')
      const { parseColumns } = await import('../mining/exports/table-columns.js')
      const renamed = { chats: chat, columns: parseColumns(column), maskNames: maskName, categoriesFile: categories }
      if (!(await mine(path, { ...flags, ...renamed }, console.log))) process.exitCode = 1
    })
}
