// A judge's agreement with public labels, and whether it notices a flipped negation or a changed number.
// Usage: [EVAL_JUDGE=model] npx tsx checks/judge-accuracy.ts <data folder> [rows per set]
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { calibrate } from '../src/calibration/calibrate.js'
import { readLabelledFile } from '../src/calibration/labelled-file.js'
import { GOOD } from '../src/calibration/labels.js'
import { judgeFromEnv } from '../src/judge/from-env.js'
import { formatPercent, formatScore } from '../src/report/numbers.js'
import { renderTable } from '../src/report/table.js'
import type { Estimate } from '../src/stats/agreement.js'
import { checked } from './stats/verdict.js'

type Sourced = { answer: string; contexts: string[] }

const OFFLINE_TARGETS: Record<string, number> = { faith_begin: 0.85, faith_mtrag: 0.85, correct_evouna: 0.84 }
const MIN_EDITS_NOTICED = 0.9
const VERB = /\b(is|are|was|were|can|will|does|do)\b(?! not|n't)/
const EDITS: Record<string, (claim: string) => string> = {
  'negation added': (claim) => (/\b(?:not|no|never|cannot)\b|n't/i.test(claim) ? claim : claim.replace(VERB, '$1 not')),
  'negation removed': (claim) => claim.replace(/ not\b(?! only| just)/, ''),
  'number changed': (claim) => claim.replace(/(?<=\s)\d+/, (digits) => String(Number(digits) + 1)),
}

const [dir = '', limitText] = process.argv.slice(2)
const limit = limitText === undefined ? undefined : Number(limitText)
const sets = (existsSync(dir) ? readdirSync(dir) : []).filter((file) =>
  /^(faith|correct|verdict)_.*\.jsonl$/.test(file),
)
if (sets.length === 0) {
  console.error('Name the folder that holds the faith_*, correct_* and verdict_* files.')
  process.exit(2)
}
process.env.EVAL_JUDGE ||= 'offline'
const isOffline = process.env.EVAL_JUDGE === 'offline'
const judge = judgeFromEnv()

const interval = ({ value, lower, upper }: Estimate): string =>
  `${formatScore(value)} (${formatScore(lower)}–${formatScore(upper)})`

const agreements: string[][] = []
for (const file of sets) {
  const name = file.replace('.jsonl', '')
  const { rows, groups, balancedAccuracy, kappa, cutoff, judgeErrors } = await calibrate(join(dir, file), judge, {
    limit,
  })
  const target = isOffline ? (OFFLINE_TARGETS[name] ?? 0) : 0
  const accuracy = checked(interval(balancedAccuracy), balancedAccuracy.value >= target)
  agreements.push([
    name,
    `${rows}`,
    `${groups}`,
    accuracy,
    interval(kappa),
    formatScore(cutoff),
    `${judgeErrors.length}`,
  ])
}
console.log(judge.name)
console.log(
  renderTable(agreements, { header: ['set', 'rows', 'groups', 'balanced accuracy', 'kappa', 'cut-off', 'errors'] }),
)

/** Of the supported claims in `texts` that the edit changes, how many are then rejected. */
async function rejections(texts: Sourced[], edit: (claim: string) => string): Promise<{ share: number; text: string }> {
  const outcomes: boolean[] = []
  for (const { answer, contexts } of texts) {
    for (const { text, supported } of await judge.checkClaims({ answer, contexts })) {
      if (!supported || edit(text) === text) continue
      const claims = await judge.checkClaims({ answer: edit(text), contexts })
      outcomes.push(claims.some((claim) => !claim.supported))
    }
  }
  const share = outcomes.filter(Boolean).length / outcomes.length
  return { share, text: `${formatPercent(share)} of ${outcomes.length}` }
}

// Thousands of further requests, so for the free judge only.
if (isOffline) {
  const answers = sets
    .filter((file) => file.startsWith('faith_'))
    .flatMap((file) => readLabelledFile(join(dir, file)).rows.filter(({ label }) => label === GOOD))
  const byContext = new Map(answers.map(({ contexts }) => [contexts[0] ?? '', contexts]))
  const quotes = [...byContext].map(([context, contexts]) => ({ answer: context, contexts }))
  const table: string[][] = []
  for (const [name, edit] of Object.entries(EDITS)) {
    const quoted = await rejections(quotes, edit)
    table.push([name, checked(quoted.text, quoted.share >= MIN_EDITS_NOTICED), (await rejections(answers, edit)).text])
  }
  console.log(
    `\n${renderTable(table, { header: ['rejected after the edit', 'quoted from the source', 'real answers'] })}`,
  )
}
