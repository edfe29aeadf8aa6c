import type { Clarification } from './agent.js'
import type { Categories } from './categories.js'
import type { Verdict } from './verdict.js'

/** One statement, and whether a source text backs it. */
export interface Claim {
  text: string
  supported: boolean
  reason?: string
  /** A quote that is really in the source. */
  evidence?: string
}

export interface ClaimComparison {
  /** The answer's claims, checked against the reference: true and false positives. */
  claims: Claim[]
  /** What the reference says and the answer leaves out: false negatives. */
  missed: string[]
}

export interface InferredQuestions {
  /** Three questions that the answer would answer, in its language. */
  questions: string[]
  /** It evades or abstains, and gives nothing to act on. */
  noncommittal: boolean
  /** It voices doubt but still answers. Reported, never scored. */
  hedged: boolean
}

export interface Reading {
  /** Clarifying questions only, not closing courtesies. `category` is left out when none fits. */
  questions: Clarification[]
  /** `null` when the reply is vague or is about something else. */
  verdict: Verdict | null
  /** It claims or hints that the feature exists. */
  suggestsFeature: boolean
}

export interface Grade {
  /** In 0..1. */
  score: number
  reason: string
}

/**
 * Makes the small decisions that the metric formulas combine. A method that cannot decide throws, and the case
 * counts as a judge error. `question` is what the customer asked, when that is known.
 */
export interface Judge {
  /** Shown in reports. Runs graded under different names are not compared. */
  readonly name: string
  /** The `similarities` value from which two questions ask the same thing. */
  readonly sameQuestionCutoff: number
  /** Splits the answer into claims and checks each against the contexts. An abstention has no claims. */
  checkClaims(task: { answer: string; contexts: string[]; question?: string }): Promise<Claim[]>
  compareClaims(task: { answer: string; reference: string; question?: string }): Promise<ClaimComparison>
  inferQuestions(task: { answer: string }): Promise<InferredQuestions>
  readReply(task: { answer: string; categories: Categories; question?: string }): Promise<Reading>
  /** One claim for each point, in order, checked against the answer. */
  findPoints(task: { answer: string; points: string[] }): Promise<Claim[]>
  grade(task: { answer: string; rubric: string; question?: string }): Promise<Grade>
  /** The cosine of each `left` text (rows) with each `right` text (columns). */
  similarities(left: string[], right: string[]): Promise<number[][]>
}
