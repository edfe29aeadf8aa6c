import type { Job } from '../measure/job.js'
import type { ChatRequest } from '../stub-model.js'

/**
 * - `instant`: the agent returns its input in capitals, and the score is an exact match.
 * - `judged`: the agent is the stub model, and one judge request grades each reply by a rubric.
 * - `rag`: faithfulness, correctness and relevancy of the reference case's recorded answer.
 *
 * The suites of evalite and vitest-evals are left out of the type check, as their packages are not installed here.
 */
export type Suite = 'instant' | 'judged' | 'rag'

export interface Contender {
  name: string
  isPeer: boolean
  /** Throws when it cannot run on this machine. */
  install(): void
  version(): string
  /** Sets up one of its suites in `bench/suites/`. The job's check wants every case scored. */
  job(suite: Suite, cases: number): Job
  /** What the stub model answers to its judge's requests. */
  judgeReply(request: ChatRequest): string
}
