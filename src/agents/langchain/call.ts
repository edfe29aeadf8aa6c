// With this loaded, a nested call is traced even when its caller does not pass the config on.
import '@langchain/core/context'
import { randomUUID } from 'node:crypto'
import { AsyncLocalStorageProviderSingleton } from '@langchain/core/singletons'
import type { Agent, Reply } from '../../core/agent.js'
import { messageOf, SetupError } from '../../core/errors.js'
import { readFailure } from '../../requests/failure.js'
import { ModelTurns } from '../../requests/model-turns.js'
import { registerSecret } from '../../requests/secrets.js'
import { inScope } from '../../scope/scope.js'
import { currentParent, under } from '../../trace/nesting.js'
import { type Cause, openChannel } from '../channel.js'
import type { Invokable, LangchainAgentOptions, RunnableSource } from './agent.js'
import { actionsOf, defaultResponse } from './reply.js'
import { defaultRequest, takesMessages } from './request.js'
import { Tracer } from './tracer.js'
import { Witness } from './witness.js'

/** A tool's 401 or refused connection is about the case or the agent. Only a model's says that a setting is wrong. */
const modelErrors = new WeakSet<object>()

const modelErrorHandler = {
  name: 'evalbound_model_errors',
  awaitHandlers: true,
  handleLLMError(error: unknown): void {
    if (error instanceof Object) modelErrors.add(error)
    registerEchoedKeys(error)
  },
}

export async function connect<Input>(
  source: RunnableSource,
  options: LangchainAgentOptions<Input>,
): Promise<Agent<Input>> {
  const { name, request, response, contextTools, concurrency, config } = options
  // Building is no part of the case that happens to come first.
  const runnable = await inScope({ spans: undefined }, () => build(source))
  const channel = openChannel({
    endpoint: `The model of the agent "${name}"`,
    concurrency,
    setupHint: 'Check its key, URL and name.',
    causeOf,
  })

  async function attempt(values: unknown, signal: AbortSignal): Promise<Partial<Reply>> {
    const witness = new Witness(contextTools)
    const tracer = new Tracer(currentRun)
    const turns = new ModelTurns()
    const invoke = async (): Promise<unknown> => {
      try {
        return await runnable.invoke(values, {
          ...config,
          signal,
          callbacks: [...(config?.callbacks ?? []), turns, witness, tracer, modelErrorHandler],
          // A graph with a checkpointer needs a thread, and must not remember another case or repeat.
          configurable: { thread_id: randomUUID(), ...config?.configurable },
        })
      } finally {
        turns.close()
      }
    }
    const parent = currentParent()
    const result = await (parent ? under(parent, invoke, tracer) : invoke())
    const reply = response ? await response(result) : defaultResponse(result, values)
    const contexts = witness.contexts ?? (contextTools || takesMessages(runnable) ? [] : undefined)
    return {
      toolCalls: actionsOf(witness.calls, result),
      ...(contexts && { contexts }),
      ...(typeof reply === 'string' ? { text: reply } : reply),
    }
  }

  return async (input, context) => {
    const values = request ? await request(input, context) : defaultRequest(runnable, input, context.history)
    return channel(context, (signal) => attempt(values, signal))
  }
}

async function build(source: RunnableSource): Promise<Invokable> {
  let runnable: Invokable | undefined
  try {
    runnable = typeof source === 'function' ? await source() : source
  } catch (error) {
    if (error instanceof SetupError) throw error
    throw new SetupError(`langchainAgent could not build its runnable: ${messageOf(error)}`, { cause: error })
  }
  if (typeof runnable?.invoke === 'function') return runnable
  throw new SetupError(
    'langchainAgent takes something with an `invoke` method, or a function that returns it. ' +
      'Call `.compile()` on a StateGraph first.',
  )
}

/** A model inside a runnable does not show its key, so it is known only by the way a server echoes it. */
function registerEchoedKeys(error: unknown): void {
  const echo = readFailure(error).status === 401 ? /(?=[\w.-]*\d)\w[\w.-]{14,}\w/g : /Bearer [\w.-]*\d[\w.-]*\w/g
  for (const key of messageOf(error).match(echo) ?? []) registerSecret(key)
}

function currentRun(): string | undefined {
  return AsyncLocalStorageProviderSingleton.getRunnableConfig()?.callbacks?.getParentRunId?.()
}

/** Some providers answer 403 to a prompt that their moderation flags, so it may be about one case. */
function causeOf(error: unknown): Cause {
  if (!isFromModel(error)) return 'agent'
  const { status } = readFailure(error)
  return status === 403 || status === 404 ? 'turned_away' : 'transport'
}

/** Middleware wraps an error in its own. */
function isFromModel(error: unknown, depth = 0): boolean {
  return error instanceof Error && depth < 8 && (modelErrors.has(error) || isFromModel(error.cause, depth + 1))
}
