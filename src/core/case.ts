import type { Reply } from './agent.js'

/** What `input` and `expected` are until a schema or a typed array says more. */
// biome-ignore lint/suspicious/noExplicitAny: `expected.verdict` must compile in a suite that has no schema
export type Untyped = any

export interface Turn {
  role: 'user' | 'assistant' | 'system'
  content: string
}

export interface EvalCase<Input = Untyped, Expected = Untyped> {
  /** Derived from the content when left out. */
  id?: string
  input: Input
  expected?: Expected
  /** Routes the row to the `describe` of this name, in a dataset that mixes areas. */
  area?: string
  /** A shared source, such as one conversation. Its cases count as one unit. */
  group?: string
  tags?: string[]
  history?: Turn[]
  /** A recorded reply, such as a RAGAS row's response and contexts. `recordedAgent` gives it back for grading. */
  reply?: Partial<Reply>
}

/** Where a case is written: a path from the project root, and the line (or sheet row) from 1. */
export interface Origin {
  file: string
  line: number
}

/** A case that has been read and checked. */
export interface LoadedCase extends EvalCase {
  id: string
  /** A short hash of input, expected and history: it changes when the case is edited. */
  fingerprint: string
  origin?: Origin
}

/** A proposed case. It stays out of every gate until `evalbound review` accepts it. */
export interface Draft extends EvalCase {
  id: string
  area: string
  draft: true
  /** Such as "model: gpt-5-mini" or "rules". */
  labelledBy: string
  /** What the case was made from: message ids, or a trace id. */
  source: Record<string, unknown>
}

/** Cases with this tag are never left out by `stopEarly`. */
export const MUST_PASS_TAG = 'must-pass'

/** A mined draft with this tag expects a category that a model proposed. */
export const NEW_CATEGORY_TAG = 'new-category'
