import { readFileSync } from 'node:fs'
import { type EvalCase, evalCases } from 'evalbound'
import { describe, expect } from 'vitest'
import { agent, judge } from '../../setup/index.js'

const PER_AREA = Number(process.env.REAL_MODEL_CASES)
/** conda-forge's build uses no AVX, and takes minutes over the agent's prompt. */
const TIMEOUT_MS = 1_800_000

/** A few of the area's cases, spread through the file so that some are Russian, with no thresholds. */
function sampleOf(area: string) {
  const lines = readFileSync(`fixtures/${area}.jsonl`, 'utf8').trim().split('\n')
  const picks = Array.from(
    { length: PER_AREA },
    (_, pick) => lines[Math.floor(((pick + 0.5) * lines.length) / PER_AREA)],
  )
  return { from: picks.map((line = ''): EvalCase => JSON.parse(line)), agent, judge, timeout: TIMEOUT_MS }
}

describe('rag', () => {
  evalCases(sampleOf('rag'), async ({ input, reply, expected }) => {
    await expect(reply).toBeFaithfulTo(reply.contexts)
    await expect(reply).toMatchReference(expected.reference)
    await expect(reply).toBeRelevantTo(input)
  })
})

describe('tools', () => {
  evalCases(sampleOf('tools'), ({ reply, expected }) => expect(reply).toCallTools(expected.calls))
})

describe('clarifying', () => {
  evalCases(sampleOf('clarifying'), async ({ reply, expected }) => {
    await expect(reply).toHaveClarifiedCategory(expected.categories)
    await expect(reply).toAskQuestions(expected.questions)
  })
})

describe('no-feature', () => {
  evalCases(sampleOf('no-feature'), ({ reply, expected }) => expect(reply).toReturnVerdict(expected.verdict))
})
