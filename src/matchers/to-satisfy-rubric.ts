import { judgeRubric } from '../metrics/rubric.js'
import { textArgument } from './arguments.js'
import { defineMatcher } from './definition.js'

export const matcher = defineMatcher({
  metrics: ['rubric'],
  takesList: true,
  prepare(expected: string) {
    const rubric = textArgument('the rubric', expected)
    return {
      min: { rubric: 0.7 },
      score: async ({ judge, reply, question }) => ({
        rubric: await judgeRubric(judge, { answer: reply.text, rubric, question }),
      }),
    }
  },
})
