import type { Clarification } from '../core/agent.js'
import type { Score } from '../core/score.js'
import { askedQuestions, type ReadingTask } from './asked-questions.js'
import type { CheckedJudge } from './checked-judge.js'
import { EMPTY_REPLY, listSome, quote } from './wording.js'

export const NO_QUESTION = 'no question'
const NO_CATEGORY = 'other'

const categoryOf = (asked: Clarification): string => asked.category ?? NO_CATEGORY
const describe = (asked: Clarification[]): string =>
  listSome(asked.map((each) => `${quote(each.question)} (${categoryOf(each)})`))

/** 1 for asking only in `expected` categories or rightly not asking, 0.5 for asking amiss, 0 for the wrong choice. */
function clarifyingAccuracy(asked: Clarification[], expected: readonly string[]): Score {
  const [first] = asked
  const labels = { expected: expected[0] ?? NO_QUESTION, actual: first ? categoryOf(first) : NO_QUESTION }
  if (expected.length === 0) {
    return first
      ? { value: 0, reason: `no question was needed, but it asked ${describe(asked)}`, labels }
      : { value: 1, reason: 'rightly asked nothing', labels }
  }
  const wanted = expected.join(' or ')
  if (!first) return { value: 0, reason: `asked nothing; expected a question on ${wanted}`, labels }

  const amiss = asked.filter(({ category }) => category === undefined || !expected.includes(category))
  if (!amiss[0]) return { value: 1, reason: `asked ${describe(asked)}`, labels: { ...labels, expected: labels.actual } }
  const fault = amiss.length === asked.length ? 'asked in a wrong category' : 'asked a superfluous question'
  return {
    value: 0.5,
    reason: `${fault}: ${describe(amiss)}; expected ${wanted}`,
    labels: { ...labels, actual: categoryOf(amiss[0]) },
  }
}

export async function judgeClarifyingAccuracy(
  judge: CheckedJudge,
  task: ReadingTask,
  expected: readonly string[],
): Promise<Score> {
  const asked = await askedQuestions(judge, task)
  return asked ? clarifyingAccuracy(asked, expected) : EMPTY_REPLY
}
