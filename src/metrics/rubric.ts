import type { Score } from '../core/score.js'
import { isBlank } from './blank.js'
import type { CheckedJudge } from './checked-judge.js'
import { EMPTY_REPLY } from './wording.js'

/** The judge's grade. An empty reply is not graded, or it would satisfy every rubric that forbids something. */
export async function judgeRubric(
  judge: CheckedJudge,
  task: { answer: string; rubric: string; question?: string },
): Promise<Score> {
  if (isBlank(task.answer)) return EMPTY_REPLY
  const { score, reason } = await judge.grade(task)
  return { value: score, reason }
}
