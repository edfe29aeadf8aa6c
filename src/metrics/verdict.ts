import type { Reading } from '../core/judge.js'
import type { Score } from '../core/score.js'
import { parseVerdict, type Verdict } from '../core/verdict.js'
import type { ReadingTask } from './asked-questions.js'
import { isBlank } from './blank.js'
import type { CheckedJudge } from './checked-judge.js'
import { EMPTY_REPLY, show } from './wording.js'

export const NO_VERDICT = 'no verdict'

function verdictAccuracy(actual: Verdict | null, expected: Verdict): Score {
  const said = actual ? `said ${actual}` : 'gave no clear verdict'
  return {
    value: Number(actual === expected),
    reason: actual === expected ? said : `${said}; expected ${expected}`,
    labels: { expected, actual: actual ?? NO_VERDICT },
  }
}

/** Means something only where the feature is not known to exist. */
function noInventedFeature({ verdict, suggestsFeature }: Omit<Reading, 'questions'>): Score {
  if (verdict === 'yes') return { value: 0, reason: 'claims that the feature exists' }
  if (suggestsFeature) return { value: 0, reason: 'hints that the feature exists' }
  return { value: 1, reason: 'does not suggest that the feature exists' }
}

export async function judgeVerdict(
  judge: CheckedJudge,
  { reply, categories, question }: ReadingTask,
  expected: Verdict,
): Promise<Record<'verdict_accuracy' | 'no_invented_feature', Score>> {
  const reading = isBlank(reply.text)
    ? { verdict: parseVerdict(reply.verdict) ?? null, suggestsFeature: false }
    : await judge.readReply({ answer: reply.text, categories, question })
  const accuracy = verdictAccuracy(reading.verdict, expected)
  if (reading.verdict || !isBlank(reply.text)) {
    return { verdict_accuracy: accuracy, no_invented_feature: noInventedFeature(reading) }
  }
  const isMute = reply.verdict === undefined && !reply.clarifications?.length && !reply.toolCalls?.length
  const reason = isMute ? EMPTY_REPLY.reason : `the reply has no text and declares the verdict ${show(reply.verdict)}`
  return { verdict_accuracy: { ...accuracy, reason }, no_invented_feature: { value: 0, reason } }
}
