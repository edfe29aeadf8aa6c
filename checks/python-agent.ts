// Runs the Python agent of docs/agents.md, through the httpAgent block of the same page, in a real Vitest run.
// Usage: npm run build && npx tsx checks/python-agent.ts
import assert from 'node:assert/strict'
import { spawn, spawnSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'

const REPO = fileURLToPath(new URL('..', import.meta.url))
const CASES = 90

const CONFIG = `import { evalbound } from 'evalbound/config'
export default { plugins: [evalbound()], test: { include: ['*.eval.ts'] } }`

const SUITE = `import { evalCases } from 'evalbound'
import { describe, expect } from 'vitest'
import { agent } from './agent.js'
const kinds = [
  { input: 'Где включить резерв?', expected: 'Резерв включается в настройках склада.' },
  { input: 'Where?', history: [{ role: 'user', content: 'I need invoices' }], expected: 'Invoices are exported from the Sales tab.' },
  { input: 'Payroll?', expected: 'I do not know.' },
]
const from = Array.from({ length: ${CASES} }, (_, n) => ({ id: 'case-' + n, ...kinds[n % kinds.length] }))
describe('python', () => {
  evalCases({ from, agent, thresholds: { exact: 0.95 } }, ({ reply, expected, step, score }) => {
    expect(step('search').output).toEqual(reply.contexts)
    score('exact', Number(reply.text === expected))
  })
})`

function codeBlock(language: string, containing: string): string {
  const page = readFileSync(join(REPO, 'docs/agents.md'), 'utf8')
  const blocks = [...page.matchAll(/^```(\w+)\r?\n(.*?)^```/gms)]
  const code = blocks.find(([, name, text]) => name === language && text?.includes(containing))?.[2]
  assert(code, `docs/agents.md has no ${language} block with ${containing}`)
  return code
}

const root = mkdtempSync(join(tmpdir(), 'evalbound-python-'))
const token = randomUUID()
const server = spawn(process.env.PYTHON ?? 'python3', ['-c', codeBlock('python', 'serve_forever')], {
  env: { ...process.env, PORT: '0', AGENT_TOKEN: token },
  stdio: ['ignore', 'pipe', 'ignore'],
})

try {
  const { value: url } = await createInterface(server.stdout)[Symbol.asyncIterator]().next()
  assert(url, 'the Python agent did not start')
  mkdirSync(join(root, 'node_modules'))
  symlinkSync(REPO, join(root, 'node_modules/evalbound'), 'junction')
  symlinkSync(join(REPO, 'node_modules/vitest'), join(root, 'node_modules/vitest'), 'junction')
  writeFileSync(join(root, 'vitest.config.mts'), CONFIG)
  writeFileSync(join(root, 'agent.ts'), codeBlock('ts', 'httpAgent('))
  writeFileSync(join(root, 'python.eval.ts'), SUITE)

  const runSuite = (AGENT_TOKEN: string): { status: number | null; output: string } => {
    const env = { ...process.env, AGENT_URL: url, AGENT_TOKEN }
    const vitest = join(REPO, 'node_modules/vitest/vitest.mjs')
    const { status, stdout, stderr } = spawnSync(process.execPath, [vitest, 'run'], {
      cwd: root,
      env,
      encoding: 'utf8',
    })
    return { status, output: stdout + stderr }
  }

  const right = runSuite(token)
  assert.equal(right.status, 0, right.output)
  const [metric] = JSON.parse(readFileSync(join(root, 'reports/latest/summary.json'), 'utf8')).metrics
  assert.deepEqual([metric.n, metric.mean, metric.verdict], [CASES, 1, 'pass'])

  const wrong = runSuite(randomUUID())
  assert.equal(wrong.status, 1, wrong.output)
  assert.match(wrong.output, /has turned away every case so far: HTTP 401.*Check the credentials/s)
  console.log(`The Python agent answered ${CASES} cases, and a wrong token stopped the run.`)
} finally {
  server.kill()
  rmSync(root, { recursive: true, force: true })
}
