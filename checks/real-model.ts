// Runs the sample agent and the judge on a small open model behind a one-slot llama.cpp server. The model is too weak
// for any gate: the check is that its tool calls arrive, and that whatever it writes ends as a score or a named error.
// Usage: npx tsx checks/real-model.ts <folder made by real-model/prepare.sh> [cases per area]
import { spawnSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { resolve } from 'node:path'
import { latestDir } from '../src/runs/layout.js'
import { readRecords } from '../src/runs/saved-run.js'
import { serveModels } from './real-model/llama-server.js'
import { checked } from './stats/verdict.js'

const AREAS = 4

const [dir = '', perArea = '3'] = process.argv.slice(2)
const settings = await serveModels(dir)
const reportsDir = resolve(dir, 'reports')

// With it goes the cache, so that the model is really asked.
rmSync(reportsDir, { recursive: true, force: true })
spawnSync(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', '-c', 'checks/real-model/vitest.config.ts'], {
  stdio: 'inherit',
  env: { ...process.env, ...settings, REAL_MODEL_REPORTS: reportsDir, REAL_MODEL_CASES: perArea },
})

const records = [...readRecords(latestDir(reportsDir))]
const outcomes = records.flatMap(({ id, scores }) =>
  Object.entries(scores).map(([metric, outcome]) => ({ id, metric, ...outcome })),
)
const judgeErrors = outcomes.filter(({ status }) => status === 'judge_error')
const agentErrors = records.filter(({ status }) => status === 'agent_error')
for (const { id, error } of agentErrors) console.log(`${id}: ${error}`)
for (const { id, metric, reason } of judgeErrors) console.log(`${id}, ${metric}: ${reason}`)

const planned = AREAS * Number(perArea)
const ended = agentErrors.length + records.filter(({ status }) => status === 'graded').length
const withTools = records.filter(({ reply }) => reply?.toolCalls?.length).length
const judged = records.filter(
  ({ judge, scores }) => judge && Object.values(scores).some(({ status }) => status === 'scored'),
).length
console.log(`
cases graded or counted as agent errors: ${checked(`${ended} of ${planned}`, ended === planned)}
replies with tool calls: ${checked(`${withTools}`, withTools > 0)}
cases with a score from the judge: ${checked(`${judged}`, judged > 0)}
agent errors: ${agentErrors.length}, judge errors: ${judgeErrors.length} of ${outcomes.length} outcomes`)
