import type { Claim } from '../core/judge.js'
import type { Score } from '../core/score.js'
import { plural } from '../core/text.js'
import { isBlank } from './blank.js'
import type { CheckedJudge } from './checked-judge.js'
import { clauses, EMPTY_REPLY, quoteSome } from './wording.js'

/** Points found ÷ points. */
function pointCoverage(points: Claim[]): Score {
  const missed = points.filter((point) => !point.supported).map((point) => point.text)
  const covered = points.length - missed.length
  return {
    value: covered / points.length,
    reason: clauses(
      `${covered} of ${plural(points.length, 'point')} covered`,
      missed.length > 0 && `left out: ${quoteSome(missed)}`,
    ),
    detail: { claims: points },
  }
}

export async function judgePointCoverage(
  judge: CheckedJudge,
  task: { answer: string; points: string[] },
): Promise<Score> {
  if (isBlank(task.answer)) return EMPTY_REPLY
  const found = await judge.findPoints(task)
  // The report shows each point as the user wrote it, however the judge reworded it.
  return pointCoverage(found.map((point, index) => ({ ...point, text: task.points[index] as string })))
}
