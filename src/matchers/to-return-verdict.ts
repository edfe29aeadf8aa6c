import { parseVerdict, type Verdict } from '../core/verdict.js'
import { judgeVerdict } from '../metrics/verdict.js'
import { wrongArgument } from './arguments.js'
import { defineMatcher } from './definition.js'

export const matcher = defineMatcher({
  metrics: ['verdict_accuracy', 'no_invented_feature'],
  prepare(expected: Verdict | 'есть' | 'нет' | 'не знаю' | (string & {})) {
    const verdict = parseVerdict(expected)
    if (!verdict) throw wrongArgument('the verdict', 'yes, no or unknown (есть, нет, не знаю)', expected)
    return {
      min: { verdict_accuracy: 1, no_invented_feature: 1 },
      exempt: verdict === 'yes' ? { no_invented_feature: 'the feature exists' } : {},
      score: (evidence) => judgeVerdict(evidence.judge, evidence, verdict),
    }
  },
})
