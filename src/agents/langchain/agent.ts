import { randomUUID } from 'node:crypto'
import type { Agent, AgentContext, Reply } from '../../core/agent.js'
import type { Untyped } from '../../core/case.js'
import { SetupError } from '../../core/errors.js'
import { offTheClock } from '../../scope/timer.js'
import { currentParent, under } from '../../trace/nesting.js'
import { actionsOf, defaultResponse } from './reply.js'
import { defaultRequest, takesMessages } from './request.js'
import { Tracer } from './tracer.js'
import { Witness } from './witness.js'

/** A LangChain `Runnable`, a compiled LangGraph graph or the result of `createAgent`. */
export interface Invokable {
  invoke(input: Untyped, config?: Untyped): Promise<Untyped>
}

export interface LangchainAgentOptions<Input = Untyped> {
  /** Shown in reports. */
  name?: string
  /** Builds the runnable's input, where the default does not fit. */
  request?(input: Input, context: AgentContext): unknown
  /** Reads the runnable's result. Tool calls and contexts that it leaves out still come from the run. */
  response?(result: Untyped): string | Partial<Reply>
  /** The tools whose results count as contexts. All of them by default; retrieved documents always count. */
  contextTools?: string[]
  /** More settings for each `invoke`, such as `recursionLimit` or `configurable`. */
  config?: { callbacks?: unknown[]; configurable?: Record<string, unknown>; [setting: string]: unknown }
}

interface Loaded {
  runnable: Invokable
  currentRun(): string | undefined
}

/**
 * Wraps a runnable, or a function that builds one at the first call, as an agent whose replies carry the text, the
 * tool calls and the retrieved contexts, and whose runs appear in the trace.
 */
export function langchainAgent<Input = Untyped>(
  source: Invokable | (() => Invokable | Promise<Invokable>),
  options: LangchainAgentOptions<Input> = {},
): Agent<Input> {
  const { name = 'langchain', request, response = defaultResponse, contextTools, config } = options
  let loading: Promise<Loaded> | undefined

  async function agent(input: Input, context: AgentContext): Promise<Partial<Reply>> {
    loading ??= load(source)
    const { runnable, currentRun } = await offTheClock(loading)
    const invoke = async (signal: AbortSignal): Promise<Partial<Reply>> => {
      const [witness, tracer, parent] = [new Witness(contextTools), new Tracer(currentRun), currentParent()]
      const values = request ? await request(input, context) : defaultRequest(runnable, input, context.history)
      const run = (): Promise<unknown> =>
        runnable.invoke(values, {
          ...config,
          signal,
          callbacks: [...(config?.callbacks ?? []), witness, tracer],
          // A graph with a checkpointer needs a thread, and must not remember another case or repeat.
          configurable: { thread_id: randomUUID(), ...config?.configurable },
        })
      const result = await (parent ? under(parent, run, tracer) : run())
      const reply = response(result)
      const contexts = witness.contexts ?? (contextTools || takesMessages(runnable) ? [] : undefined)
      return {
        toolCalls: actionsOf(witness.calls, result),
        ...(contexts && { contexts }),
        ...(typeof reply === 'string' ? { text: reply } : reply),
      }
    }
    return invoke(context.signal)
  }
  return Object.defineProperty(agent, 'name', { value: name })
}

async function load(source: Invokable | (() => Invokable | Promise<Invokable>)): Promise<Loaded> {
  const [runnable, { AsyncLocalStorageProviderSingleton: storage }] = await Promise.all([
    typeof source === 'function' ? source() : source,
    import('@langchain/core/singletons'),
    // With this loaded, a nested call is traced even when its caller does not pass the config on.
    import('@langchain/core/context'),
  ])
  if (typeof runnable?.invoke !== 'function') {
    throw new SetupError(
      'langchainAgent takes something with an `invoke` method, or a function that returns it. ' +
        'Call `.compile()` on a StateGraph first.',
    )
  }
  return { runnable, currentRun: () => storage.getRunnableConfig()?.callbacks?.getParentRunId?.() }
}
