import { mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { llmJudge } from '../../../src/judge/llm/llm-judge.js'
import { inScope } from '../../../src/scope/scope.js'
import { startOpenAiServer } from '../../support/openai-server.js'

export const KEY = 'sk-test-4f9a7c21e8b0'
export const GRADE = { answer: 'Open Settings.', rubric: 'Names a menu.' }
export const GOOD_GRADE = { json: { reason: 'It names one.', score: 1 } }

export const claim = (text, evidence, supported = true) => ({ text, evidence, reason: 'Checked.', supported })

/** Replies in turn, and then with the last for ever. */
export const inTurn =
  (...replies) =>
  () =>
    replies.length > 1 ? replies.shift() : replies[0]

/** A judge on real ChatOpenAI against a loopback server, with a cache and a trace of its own. */
export async function setUp(serverOptions, judgeOptions = {}) {
  const server = await startOpenAiServer({ apiKey: KEY, ...serverOptions })
  const dir = mkdtempSync(join(tmpdir(), 'evalbound-judge-'))
  onTestFinished(() => {
    rmSync(dir, { recursive: true })
    vi.unstubAllEnvs()
    vi.restoreAllMocks()
  })
  for (const name of Object.keys(process.env)) if (/^(EVAL|OPENAI|LANGSMITH)_/.test(name)) vi.stubEnv(name, undefined)
  for (const [name, value] of Object.entries(server.env)) vi.stubEnv(name, value)

  const spans = []
  const run = { runDir: join(dir, 'run'), cacheDir: join(dir, 'cache') }
  const scoped = (judge) =>
    new Proxy(judge, {
      get: (_, key) =>
        typeof judge[key] === 'function' ? (...args) => inScope({ run, spans }, () => judge[key](...args)) : judge[key],
    })
  const newJudge = (options) =>
    scoped(llmJudge({ model: 'judge-1', embeddings: 'embed-1', ...judgeOptions, ...options }))
  const cacheFiles = () =>
    readdirSync(dir, { recursive: true })
      .filter((file) => file.startsWith('cache') && file.endsWith('.json'))
      .map((file) => join(dir, file))
  return { server, judge: newJudge(), newJudge, spans, run, cacheFiles }
}
