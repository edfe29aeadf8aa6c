import { SetupError } from '../../core/errors.js'
import type { Judge } from '../../core/judge.js'

type Decisions = typeof import('./decisions.js')

let loading: Promise<Decisions> | undefined

/** The stemmers and word lists load on first use, so that importing the package stays cheap. */
function decisions(): Promise<Decisions> {
  loading ??= import('./decisions.js')
  return loading
}

/**
 * A judge that compares words, not meaning: deterministic and free, with no network. It reads English and Russian, and
 * simple Chinese. docs/judge-accuracy.md has its measured accuracy and what it cannot see.
 */
export function offlineJudge(): Judge {
  return {
    name: 'offline (lexical)',
    sameQuestionCutoff: 0.35,
    checkClaims: async (task) => (await decisions()).checkClaims(task),
    compareClaims: async (task) => (await decisions()).compareClaims(task),
    inferQuestions: async (task) => (await decisions()).inferQuestions(task),
    readReply: async (task) => (await decisions()).readReply(task),
    findPoints: async (task) => (await decisions()).findPoints(task),
    similarities: async (left, right) => (await decisions()).similarities(left, right),
    grade: async () => {
      throw new SetupError(
        'The offline judge compares words and cannot grade against a rubric. ' +
          'Use a model judge: pass `judge: llmJudge(...)`, or set EVAL_JUDGE to a model name.',
      )
    },
  }
}
