import { type Agent, evalCases } from 'evalbound'
import { describe, expect } from 'vitest'
import { searchArticles } from '../agent/consultant/knowledge-base.js'

const top =
  (limit: number): Agent<string> =>
  (question) => ({ contexts: searchArticles(question, limit).map(({ id }) => id) })

// The consultant's search on its own, to choose how many articles it should return. The first variant is gated.
describe('retrieval', () => {
  evalCases(
    {
      from: 'fixtures/rag.jsonl',
      variants: { 'top 3': top(3), 'top 1': top(1), 'top 5': top(5) },
      watch: ['agent/consultant/kb'],
      thresholds: { retrieval_recall: 0.85 },
    },
    async ({ reply, expected }) => {
      await expect(reply).toRetrieve(expected.sources)
    },
  )
})
