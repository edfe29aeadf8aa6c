import { describe, expect, test } from 'vitest'
import { instantAgent, readCases } from '../shared/support.js'

describe('instant', () => {
  for (const { id, input, expected } of readCases()) {
    test(id, async () => expect(await instantAgent(input)).toBe(expected))
  }
})
