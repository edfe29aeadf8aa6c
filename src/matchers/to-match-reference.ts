import { judgeCorrectness } from '../metrics/correctness.js'
import { textArgument } from './arguments.js'
import { defineMatcher } from './definition.js'

export const matcher = defineMatcher({
  metrics: ['answer_correctness'],
  prepare(expected: string) {
    const reference = textArgument('the reference', expected)
    return {
      min: { answer_correctness: 0.7 },
      score: async ({ judge, reply, question }) => ({
        answer_correctness: await judgeCorrectness(judge, { answer: reply.text, reference, question }),
      }),
    }
  },
})
