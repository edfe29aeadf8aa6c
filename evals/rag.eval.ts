import { evalCases } from 'evalbound'
import { describe, expect } from 'vitest'
import { agent, judge, watch } from '../setup/index.js'

describe('rag', () => {
  evalCases(
    {
      from: 'fixtures/rag.jsonl',
      agent,
      judge,
      watch,
      thresholds: { faithfulness: 0.75, answer_correctness: 0.55, answer_relevancy: 0.3 },
    },
    async ({ input, reply, expected }) => {
      await expect(reply).toBeFaithfulTo(reply.contexts)
      await expect(reply).toMatchReference(expected.reference)
      await expect(reply).toBeRelevantTo(input)
    },
  )
})
