import { evalCases } from 'evalbound'
import { describe, expect } from 'vitest'
import { agent, watch } from '../setup/index.js'

describe('tools', () => {
  evalCases(
    { from: 'fixtures/tools.jsonl', agent, watch, thresholds: { tool_selection: 0.7, tool_arguments: 0.7 } },
    async ({ reply, expected }) => {
      await expect(reply).toCallTools(expected.calls)
    },
  )
})
