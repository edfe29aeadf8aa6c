import type { Judge } from '../core/judge.js'
import { judgeFromEnv } from '../judge/from-env.js'
import { CheckedJudge } from '../metrics/checked-judge.js'
import type { Grading } from '../scope/scope.js'

// Matchers in one case share their judges, and with them each reading of a reply.
const judgesByCase = new WeakMap<Grading, Map<Judge | undefined, CheckedJudge>>()

/** The option, else the area's judge, else the one that `EVAL_JUDGE` names, looked up only when it is first asked. */
export function caseJudge(option: Judge | undefined, grading: Grading | undefined): CheckedJudge {
  const given = option ?? grading?.judge
  const resolve = (): Judge => {
    const judge = given ?? judgeFromEnv()
    grading?.judgesAsked.add(judge.name)
    return judge
  }
  if (!grading) return new CheckedJudge(resolve)

  const judges = judgesByCase.get(grading) ?? new Map<Judge | undefined, CheckedJudge>()
  const judge = judges.get(given) ?? new CheckedJudge(resolve)
  judgesByCase.set(grading, judges.set(given, judge))
  return judge
}
