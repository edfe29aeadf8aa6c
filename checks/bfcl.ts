// Shows that toCallTools expresses every row of a Berkeley Function Calling Leaderboard sample in plain JSON:
// each accepted call scores 1, and each changed name or value scores less.
//   npx tsx checks/bfcl.ts <folder with tools_bfcl.jsonl>
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { ToolCall } from '../src/core/agent.js'
import { isRecord } from '../src/core/options.js'
import { matcher as toCallTools } from '../src/matchers/to-call-tools.js'
import { matcherScores } from './matcher-scores.js'

/** Each argument lists its accepted values, also inside nested objects; "" means that it may be left out. */
type Accepted = Record<string, unknown[]>

interface Row {
  id: string
  tools: { name: string }[]
  expected: { name: string; args: Accepted }[]
}

const mapValues = <From, To>(object: Record<string, From>, map: (value: From) => To): Record<string, To> =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value)]))

function toPattern(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(toPattern)
  if (!isRecord(value)) return value
  return mapValues(value as Accepted, (accepted) => {
    const choices = accepted.filter((choice) => choice !== '')
    const pattern = { $oneOf: choices.length > 0 ? choices.map(toPattern) : [''] }
    return accepted.includes('') ? { $optional: pattern } : pattern
  })
}

/** Takes the `turn`-th accepted value everywhere, so that successive turns use every one of them. */
function instance(value: unknown, turn: number): unknown {
  if (Array.isArray(value)) return value.map((item) => instance(item, turn))
  if (!isRecord(value)) return value
  const chosen = Object.entries(value as Accepted).map(([key, accepted]) => ({
    key,
    choice: accepted[turn % accepted.length],
    innerTurn: Math.floor(turn / accepted.length),
  }))
  return Object.fromEntries(
    chosen
      .filter(({ choice }) => choice !== '')
      .map(({ key, choice, innerTurn }) => [key, instance(choice, innerTurn)]),
  )
}

function turnsNeeded(value: unknown): number {
  if (Array.isArray(value)) return Math.max(1, ...value.map(turnsNeeded))
  if (!isRecord(value)) return 1
  return Math.max(1, ...Object.values(value as Accepted).map((accepted) => accepted.length * turnsNeeded(accepted)))
}

/** Every copy of `value` in which exactly one leaf is changed. */
function changes(value: unknown): unknown[] {
  if (Array.isArray(value))
    return value.flatMap((item, index) => changes(item).map((changed) => value.with(index, changed)))
  if (isRecord(value)) {
    return Object.entries(value).flatMap(([key, item]) =>
      changes(item).map((changed) => ({ ...value, [key]: changed })),
    )
  }
  return [typeof value === 'number' ? value * 2 + 0.123 : `not ${value}`]
}

async function isPerfect(toolCalls: ToolCall[], row: Row): Promise<boolean> {
  const calls = JSON.parse(JSON.stringify(row.expected.map(({ name, args }) => ({ name, args: toPattern(args) }))))
  const scores = await matcherScores(toCallTools, { toolCalls }, calls, { exactArgs: true })
  return scores.tool_selection === 1 && scores.tool_arguments === 1
}

const folder = process.argv[2]
if (!folder) throw new Error('usage: npx tsx checks/bfcl.ts <folder with tools_bfcl.jsonl>')
const lines = readFileSync(join(folder, 'tools_bfcl.jsonl'), 'utf8').trim().split('\n')
const counts = { accepted: 0, changed: 0, wrong: 0 }

async function check(kind: 'accepted' | 'changed', calls: ToolCall[], row: Row): Promise<void> {
  counts[kind]++
  if ((await isPerfect(calls, row)) === (kind === 'accepted')) return
  counts.wrong++
  console.log(`${row.id}: ${kind} calls scored wrongly: ${JSON.stringify(calls)}`)
}

for (const row of lines.map((line): Row => JSON.parse(line))) {
  const turns = Math.max(1, ...row.expected.map(({ args }) => turnsNeeded(args)))
  for (let turn = 0; turn < turns; turn++) {
    const calls = row.expected.map(({ name, args }) => ({ name, args: instance(args, turn) }) as ToolCall)
    await check('accepted', turn % 2 === 0 ? calls.toReversed() : calls, row)
    const extra = [...calls, { name: row.tools[0]?.name ?? 'extra' }]
    const dropped = calls.map((_, index) => calls.toSpliced(index, 1))
    for (const changed of [...(changes(calls) as ToolCall[][]), extra, ...dropped]) await check('changed', changed, row)
  }
}

console.log(
  `${lines.length} rows: ${counts.accepted} accepted and ${counts.changed} changed lists of calls, ${counts.wrong} scored wrongly`,
)
if (counts.wrong > 0) process.exitCode = 1
