import type { Score } from '../core/score.js'
import { plural } from '../core/text.js'
import { clampToUnit, f1 } from './arithmetic.js'
import { askedQuestions, type ReadingTask } from './asked-questions.js'
import { assign } from './assignment.js'
import type { CheckedJudge } from './checked-judge.js'
import { clauses, EMPTY_REPLY, quoteSome } from './wording.js'

/** The assignment takes whole numbers. */
const SIMILARITY_STEPS = 1e6

/** F1 of the one-to-one matches. `cosines` has a row for each expected question and a column for each asked one. */
function clarifyingF1(asked: string[], expected: string[], cosines: number[][], cutoff: number): Score {
  if (asked.length === 0 && expected.length === 0) return { value: 1, reason: 'rightly asked nothing' }
  const similarities = cosines.map((row) => row.map(clampToUnit))
  // Cutting off first keeps one strong pair from crowding out two that are good enough.
  const pairs = assign(
    similarities.map((row) => row.map((value) => (value >= cutoff ? Math.round(value * SIMILARITY_STEPS) : undefined))),
  )
  const missed = expected.filter((_, index) => !pairs.some(([row]) => row === index))
  const extra = asked.filter((_, index) => !pairs.some(([, column]) => column === index))
  const matches = pairs.map(([row, column]) => ({
    asked: asked[column],
    expected: expected[row],
    similarity: similarities[row]?.[column],
  }))
  return {
    value: f1(pairs.length, extra.length, missed.length),
    reason: clauses(
      expected.length === 0
        ? 'no question was needed'
        : `${pairs.length} of ${plural(expected.length, 'question')} asked`,
      missed.length > 0 && `not asked: ${quoteSome(missed)}`,
      extra.length > 0 && `not expected: ${quoteSome(extra)}`,
    ),
    detail: {
      questionPairs: [
        ...matches,
        ...missed.map((text) => ({ expected: text })),
        ...extra.map((text) => ({ asked: text })),
      ],
    },
  }
}

export async function judgeClarifyingF1(judge: CheckedJudge, task: ReadingTask, expected: string[]): Promise<Score> {
  const asked = (await askedQuestions(judge, task))?.map(({ question }) => question)
  if (!asked) return EMPTY_REPLY
  // When identical wording already pairs off the shorter list, no similarity can add a match.
  const identical = expected.map((wanted) => asked.map((text) => Number(text.trim() === wanted.trim())))
  const literal = clarifyingF1(asked, expected, identical, 1)
  const most = Math.min(asked.length, expected.length)
  if (literal.value >= f1(most, asked.length - most, expected.length - most)) return literal
  return clarifyingF1(asked, expected, await judge.similarities(expected, asked), await judge.sameQuestionCutoff())
}
