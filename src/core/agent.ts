import type { Turn, Untyped } from './case.js'

export interface ToolCall {
  name: string
  args?: Record<string, unknown>
}

export interface Clarification {
  question: string
  category?: string
}

export interface Reply {
  text: string
  /** What the agent retrieved. `[]` means that it found nothing; left out, that it does not report contexts. */
  contexts?: string[]
  toolCalls?: ToolCall[]
  /** Graded only when `text` is empty: otherwise the judge reads what the customer sees. */
  clarifications?: Clarification[]
  /** Graded only when `text` is empty. */
  verdict?: string
}

export interface AgentContext {
  history: Turn[]
  /** Aborts when the call times out. */
  signal: AbortSignal
  caseId: string
  /** Counts from 0. */
  repeat: number
}

/** The system under test. Reports show the function's `name`. */
export type Agent<Input = Untyped> = (
  input: Input,
  context: AgentContext,
) => Promise<string | Partial<Reply>> | string | Partial<Reply>

/** Agents that watch their server for throttling and queueing, so that the runner need not hold their calls back. */
export const selfPacingAgents = new WeakSet<Agent>()
