import { randomBytes } from 'node:crypto'
import { type AgentContext, evalCases, span } from 'evalbound'
import { describe } from 'vitest'

const STEPS = ['plan', 'search', 'read', 'draft', 'answer']
const TRACE_BYTES = Number(process.env.TRACE_BYTES)
const FAILING_SHARE = Number(process.env.FAILING_SHARE)

// Random, so that no two steps share a string and nothing shrinks by compression.
const stepOutput = (): string => randomBytes(TRACE_BYTES / STEPS.length / 2).toString('hex')
const isFailing = (caseId: string): boolean => Number(caseId.replace(/\D/g, '')) % 10 < FAILING_SHARE * 10

async function tracedAgent(input: string, { caseId }: AgentContext): Promise<string> {
  for (const step of STEPS) await span(step, async () => stepOutput(), { input })
  return isFailing(caseId) ? 'I could not find it.' : input.toUpperCase()
}

describe('traces', () => {
  evalCases(
    { from: 'cases.jsonl', agent: tracedAgent, thresholds: { exact: 0.2 } },
    ({ reply, expected, score, step }) => {
      const value = reply.text === expected ? 1 : 0
      score('exact', value, `The reply was: ${reply.text}`)
      score('found', value, 'Whether the search found the order', step('search'))
    },
  )
})
