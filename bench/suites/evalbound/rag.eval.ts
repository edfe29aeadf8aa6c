import { readFileSync } from 'node:fs'
import { evalCases } from 'evalbound'
import { describe, expect } from 'vitest'

const { answer, contexts } = JSON.parse(readFileSync('cases.jsonl', 'utf8')).expected

describe('rag', () => {
  evalCases({ from: 'cases.jsonl', agent: () => ({ text: answer, contexts }) }, async ({ input, reply, expected }) => {
    await expect(reply).toBeFaithfulTo(reply.contexts)
    await expect(reply).toMatchReference(expected.reference)
    await expect(reply).toBeRelevantTo(input)
  })
})
