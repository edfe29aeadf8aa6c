import { evalCases } from 'evalbound'
import { describe, expect } from 'vitest'
import { agent, judge, watch } from '../setup/index.js'

describe('support', () => {
  evalCases(
    {
      from: 'fixtures/support.jsonl',
      agent,
      judge,
      watch,
      // A metric with no threshold is tracked and never fails the build. A dozen cases prove little,
      // so run `npx evalbound plan` for the thresholds that your data can support, and put them here.
      thresholds: {},
    },
    async ({ input, reply, expected }) => {
      await expect(reply).toMatchReference(expected.reference)
      await expect(reply).toBeRelevantTo(input)
      // Only an agent that reports what it retrieved can be checked against it.
      if (reply.contexts) await expect(reply).toBeFaithfulTo(reply.contexts)
    },
  )
})
