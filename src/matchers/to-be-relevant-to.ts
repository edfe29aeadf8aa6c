import { judgeRelevancy } from '../metrics/relevancy.js'
import { textArgument } from './arguments.js'
import { defineMatcher } from './definition.js'

export const matcher = defineMatcher({
  metrics: ['answer_relevancy'],
  prepare(expected: string) {
    const question = textArgument('the question', expected)
    return {
      min: { answer_relevancy: 0.7 },
      score: async ({ judge, reply }) => ({
        answer_relevancy: await judgeRelevancy(judge, { answer: reply.text, question }),
      }),
    }
  },
})
