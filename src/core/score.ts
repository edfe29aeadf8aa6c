import type { Claim } from './judge.js'

/** What a metric formula returns. */
export interface Score {
  /** In 0..1. */
  value: number
  reason?: string
  /** What was expected and what came, for metrics that have a confusion matrix. */
  labels?: { expected: string; actual: string }
  detail?: ScoreDetail
}

/** The working behind a score, for the case view of the report. */
export interface ScoreDetail {
  claims?: Claim[]
  /** What the reply was checked against. Stale references are found by it. */
  checkedAgainst?: 'contexts' | 'question' | { reference: string }
  /** The cosine of the reply and the reference. */
  similarity?: number
  missed?: string[]
  /** A side is left out where a question found no partner. */
  questionPairs?: { asked?: string; expected?: string; similarity?: number }[]
  /** Anything else worth reading, as Markdown source. */
  notes?: string
  rawJudgeReply?: string
}

/** What became of one metric in one case. `step` names the span, for a component metric. */
export type Outcome = { step?: string } & (
  | ({ status: 'scored' } & Omit<Score, 'detail'>)
  | { status: 'exempt'; reason: string }
  | { status: 'judge_error'; reason: string }
)
