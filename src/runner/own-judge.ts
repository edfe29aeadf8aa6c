import type { Judge } from '../core/judge.js'
import { CheckedJudge } from '../metrics/checked-judge.js'

/** The judge as a body gets it: its failures are judge errors there too, not faults of the body. */
export function judgeForBody(judge: Judge): Judge {
  const checked = new CheckedJudge(judge)
  return {
    name: judge.name,
    get sameQuestionCutoff(): number {
      return judge.sameQuestionCutoff
    },
    checkClaims: (task) => checked.checkClaims(task),
    compareClaims: (task) => checked.compareClaims(task),
    inferQuestions: (task) => checked.inferQuestions(task),
    readReply: (task) => checked.readReply(task),
    findPoints: (task) => checked.findPoints(task),
    grade: (task) => checked.grade(task),
    similarities: (left, right) => checked.similarities(left, right),
  }
}
