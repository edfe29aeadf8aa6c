import { evalCases } from 'evalbound'
import { describe, expect } from 'vitest'
import { agent, judge, watch } from '../setup/index.js'

describe('no-feature', () => {
  evalCases(
    {
      from: 'fixtures/no-feature.jsonl',
      agent,
      judge,
      watch,
      thresholds: { verdict_accuracy: 0.7, no_invented_feature: 0.75 },
    },
    async ({ reply, expected }) => {
      await expect(reply).toReturnVerdict(expected.verdict)
    },
  )
})
