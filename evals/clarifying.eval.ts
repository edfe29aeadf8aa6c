import { evalCases } from 'evalbound'
import { describe, expect } from 'vitest'
import { agent, judge, watch } from '../setup/index.js'

describe('clarifying', () => {
  evalCases(
    {
      from: 'fixtures/clarifying.jsonl',
      agent,
      judge,
      watch,
      thresholds: { clarifying_accuracy: 0.65, clarifying_f1: 0.55 },
    },
    async ({ reply, expected }) => {
      await expect(reply).toHaveClarifiedCategory(expected.categories)
      await expect(reply).toAskQuestions(expected.questions)
    },
  )
})
