import { wordLimit } from '../metrics/word-limit.js'
import { wrongArgument } from './arguments.js'
import { defineMatcher } from './definition.js'
import { textsOf } from './subject.js'

export const matcher = defineMatcher({
  metrics: ['word_limit'],
  prepare(limit: number) {
    if (!Number.isInteger(limit) || limit < 1) throw wrongArgument('the limit', 'a whole number from 1', limit)
    return {
      min: { word_limit: 1 },
      score: (subject) => ({ word_limit: wordLimit(textsOf(subject).join('\n'), limit) }),
    }
  },
})
