import type { Reply } from './agent.js'
import type { Origin, Turn } from './case.js'
import type { Claim } from './judge.js'
import type { Outcome, ScoreDetail } from './score.js'
import type { Span, StepTotal } from './span.js'
import type { Verdict } from './verdict.js'

/** One agent call and its grading, without the bulky parts. It travels from worker to reporter in task meta. */
export interface CaseResult {
  area: string
  id: string
  /** Counts from 0. */
  repeat: number
  variant?: string
  fingerprint: string
  group?: string
  tags?: string[]
  origin?: Origin
  /** What the case expects, for slices. */
  expects?: { categories?: string[]; verdict?: Verdict }
  /** The place of the case's unit in the random order of an area that may stop early. */
  rank?: number
  /** `failed`: the body threw. `halted`: the run stopped after the agent replied but before grading ended. */
  status: 'graded' | 'agent_error' | 'failed' | 'halted'
  error?: string
  scores: Record<string, Outcome>
  /** A call that the body itself made to the judge failed, so every score that is absent is a judge error. */
  judgeError?: string
  /** The start of the input, kept only when the case lost points. */
  preview?: string
  /** The agent's time without queueing and throttling. A reused reply keeps its original. */
  latencyMs: number
  /** The reply came from an earlier run. */
  reused?: boolean
  /** The name of the judge, when one was asked. */
  judge?: string
  steps?: StepTotal[]
  judgeSteps?: StepTotal[]
  staleReference?: StaleReference
}

/** An answer that the knowledge base supports and the reference does not. */
export interface StaleReference {
  reference: string
  answer: string
  /** The supported claims, each with its quote from the knowledge base. */
  claims: Claim[]
}

/** One line of `cases.jsonl`. */
export interface CaseRecord extends CaseResult {
  input: unknown
  expected?: unknown
  history?: Turn[]
  /** Epoch milliseconds at which the agent was called. */
  startedAt: number
  reply?: Reply
  /** By metric. */
  details?: Record<string, ScoreDetail>
  spans?: Span[]
  judgeSpans?: Span[]
}

const RECORD_ONLY: Record<Exclude<keyof CaseRecord, keyof CaseResult>, true> = {
  input: true,
  expected: true,
  history: true,
  startedAt: true,
  reply: true,
  details: true,
  spans: true,
  judgeSpans: true,
}

/** Leaves out undefined fields too, which would each be serialised on the way to the reporter. */
export function resultOf(record: CaseRecord): CaseResult {
  const result: Record<string, unknown> = {}
  for (const field in record) {
    const value = record[field as keyof CaseRecord]
    if (value !== undefined && !(field in RECORD_ONLY)) result[field] = value
  }
  return result as unknown as CaseResult
}
