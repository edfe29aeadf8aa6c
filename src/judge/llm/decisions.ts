import { SetupError } from '../../core/errors.js'
import type { Judge } from '../../core/judge.js'
import type { ChatModel } from '../chat-model.js'
import type { EmbeddingModel } from '../embedding-model.js'
import { checkClaims, compareClaims, findPoints } from './claim-tasks.js'
import { Embedder } from './embedder.js'
import { grade, inferQuestions, readReply } from './reply-tasks.js'
import { Similarity } from './similarity.js'
import { type StructuredOptions, structuredModel } from './structured.js'

export type Decisions = Omit<Judge, 'name'>

export function llmDecisions(
  chat: ChatModel,
  embeddings: EmbeddingModel | undefined,
  { sameQuestionCutoff, ...options }: StructuredOptions & { sameQuestionCutoff?: number },
): Decisions {
  const ask = structuredModel(chat, options)
  const similarity = embeddings && new Similarity(new Embedder(embeddings, options), sameQuestionCutoff === undefined)
  return {
    get sameQuestionCutoff() {
      return sameQuestionCutoff ?? similarity?.cutoff ?? 1
    },
    checkClaims: (task) => checkClaims(ask, task),
    compareClaims: (task) => compareClaims(ask, task),
    findPoints: (task) => findPoints(ask, task),
    inferQuestions: (task) => inferQuestions(ask, task),
    readReply: (task) => readReply(ask, task),
    grade: (task) => grade(ask, task),
    async similarities(left, right) {
      if (similarity) return similarity.between(left, right)
      throw new SetupError(
        'This matcher needs an embedding model. Set EVAL_EMBEDDINGS (such as text-embedding-3-small), or pass `embeddings` to llmJudge.',
      )
    },
  }
}
