import { judgeClarifyingF1 } from '../metrics/clarifying-f1.js'
import { checkPairable, textsArgument } from './arguments.js'
import { defineMatcher } from './definition.js'

export const matcher = defineMatcher({
  metrics: ['clarifying_f1'],
  prepare(expected: string | readonly string[] | null) {
    const questions = expected === null ? [] : textsArgument('questions', expected, { mayBeEmpty: true })
    checkPairable('question', questions)
    return {
      min: { clarifying_f1: 0.8 },
      score: async (evidence) => ({ clarifying_f1: await judgeClarifyingF1(evidence.judge, evidence, questions) }),
    }
  },
})
