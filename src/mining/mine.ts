import { basename, resolve } from 'node:path'
import { InputError } from '../core/errors.js'
import { plural } from '../core/text.js'
import { addDrafts, DRAFTS_FILE } from '../datasets/drafts.js'
import { shellWord, terminalText } from '../report/escape.js'
import { type AskOptions, askModel } from './ask-model.js'
import { toDrafts } from './drafts.js'
import { makeBatches } from './passes/batches.js'
import type { Finding } from './passes/finding.js'
import { ModelPasses } from './passes/model-passes.js'
import { rulePass } from './passes/rule-pass.js'
import { type PrepareOptions, prepare } from './prepare.js'
import { describeDrafts, describeExport, describeFailures, describeMasking } from './report.js'
import { chooseModel, readCategories } from './settings.js'
import { Tally } from './tally.js'

export interface MineOptions extends PrepareOptions, AskOptions {
  /** The file of drafts. */
  out?: string
  model?: string
  modelModule?: string
  categoriesFile?: string
  batchTokens?: number
}

/** From an export to drafts. Resolves to false when some requests failed and the drafts are incomplete. */
export async function mine(path: string, options: MineOptions, write: (line: string) => void): Promise<boolean> {
  const print = (...lines: string[]): void => {
    for (const line of lines) write(terminalText(line))
  }
  const { out = DRAFTS_FILE, dryRun } = options
  if (!/\.jsonl$/i.test(out)) throw new InputError(`--out ${out}: drafts are kept in a .jsonl file.`)
  // Reads the file, so that a damaged one is found before any money is spent.
  addDrafts(out, [])
  const categories = readCategories(options.categoriesFile)
  const model = await chooseModel(options.model, options.modelModule)

  const prepared = prepare(path, options)
  print(...describeExport(prepared), describeMasking(prepared))

  const dropped = new Tally()
  const passes = model && new ModelPasses(model, makeBatches(prepared.answered, options.batchTokens), categories)
  const failures = passes ? await askModel(passes, model.name, options, print) : new Tally()
  if (!model) {
    print('No model is set (--model or EVAL_JUDGE), so a rule-based pass gives rough candidates: 0 requests, no cost.')
  }
  if (dryRun) {
    print('Dry run: nothing was sent or written.')
    return true
  }

  const findings: Finding[] = passes ? passes.findings(dropped) : rulePass(prepared.answered, categories, dropped)
  const drafts = toDrafts(findings, { ...prepared, model: model?.name, exportName: basename(resolve(path)) })
  const { added, known } = addDrafts(out, drafts)
  print(...describeDrafts(findings, dropped, drafts))
  print(`Added ${plural(added, 'draft')} to ${out}${known > 0 ? `, which had the other ${known} already` : ''}.`)
  if (added > 0)
    print(`They enter no gate until accepted: evalbound review${out === DRAFTS_FILE ? '' : ` ${shellWord(out)}`}`)
  print(...describeFailures(failures))
  return failures.size === 0
}
