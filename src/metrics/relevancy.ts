import { mean } from '../core/collections.js'
import type { InferredQuestions } from '../core/judge.js'
import type { Score } from '../core/score.js'
import { clampToUnit } from './arithmetic.js'
import { isBlank } from './blank.js'
import type { CheckedJudge } from './checked-judge.js'
import { clauses, EMPTY_REPLY, quoteSome } from './wording.js'

/** The mean of `cosines`: the real question against each one written back from the answer. */
function answerRelevancy(inferred: InferredQuestions, cosines: number[], question: string): Score {
  if (inferred.noncommittal) return { value: 0, reason: 'the reply is noncommittal: it gives nothing to act on' }
  return {
    value: clampToUnit(mean(cosines)),
    reason: clauses(
      `reads as an answer to ${quoteSome(inferred.questions)}`,
      inferred.hedged && 'it hedges (not scored)',
    ),
    detail: {
      checkedAgainst: 'question',
      questionPairs: inferred.questions.map((asked, index) => ({
        asked,
        expected: question,
        similarity: cosines[index],
      })),
    },
  }
}

export async function judgeRelevancy(
  judge: CheckedJudge,
  { answer, question }: { answer: string; question: string },
): Promise<Score> {
  if (isBlank(answer)) return EMPTY_REPLY
  const inferred = await judge.inferQuestions({ answer })
  const [cosines = []] = inferred.noncommittal ? [] : await judge.similarities([question], inferred.questions)
  return answerRelevancy(inferred, cosines, question)
}
