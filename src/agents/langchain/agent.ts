import type { Agent, AgentContext, Reply } from '../../core/agent.js'
import type { Untyped } from '../../core/case.js'
import { checkOptions, isRecord } from '../../core/options.js'
import { ADAPTER_OPTIONS, lazyAgent } from '../lazy-agent.js'

/** A LangChain `Runnable`, a compiled LangGraph graph or the result of `createAgent`. */
export interface Invokable {
  invoke(input: Untyped, config?: Untyped): Promise<Untyped>
}

export type RunnableSource = Invokable | (() => Invokable | Promise<Invokable>)

export interface LangchainAgentOptions<Input = Untyped> {
  /** Shown in reports. */
  name?: string
  /** Builds the runnable's input, where the default does not fit. */
  request?(input: Input, context: AgentContext): unknown
  /** Reads the runnable's result. Tool calls and contexts that it leaves out still come from the run. */
  response?(result: Untyped): string | Partial<Reply>
  /** The tools whose results count as contexts. All of them by default; retrieved documents always count. */
  contextTools?: string[]
  /** The most calls in flight. By default 32 at first, then from 1 to 256 as the model's server allows. */
  concurrency?: number
  /** More settings for each `invoke`, such as `recursionLimit` or `configurable`. */
  config?: { callbacks?: unknown[]; configurable?: Record<string, unknown>; [setting: string]: unknown }
}

/**
 * Wraps a runnable, or a function that builds one at the first call, as an agent whose replies carry the text, the
 * tool calls and the retrieved contexts, and whose runs appear in the trace.
 */
export function langchainAgent<Input = Untyped>(
  source: RunnableSource,
  options: LangchainAgentOptions<Input> = {},
): Agent<Input> {
  checkOptions('langchainAgent', options, {
    ...ADAPTER_OPTIONS,
    contextTools: ['a list of names', Array.isArray],
    config: ['an object', isRecord],
  })
  const { name = 'langchain' } = options
  return lazyAgent(name, async () => (await import('./call.js')).connect(source, { ...options, name }))
}
