import type { BaseChatModel } from '@langchain/core/language_models/chat_models'
import { RunnableLambda } from '@langchain/core/runnables'
import { type Agent, langchainAgent } from 'evalbound'
import { EVAL_AGENT_MODEL } from './env.js'

/** With no model, each system runs on its own rules. The OpenAI client is slow to load, so it loads only when used. */
export const model: BaseChatModel | undefined = EVAL_AGENT_MODEL
  ? new (await import('@langchain/openai')).ChatOpenAI({ model: EVAL_AGENT_MODEL })
  : undefined

/** What reports call the agent. */
export const name = EVAL_AGENT_MODEL || 'rule-based model'

/** Runs a function of text on the chosen model, inside a runnable so that its model calls are traced. */
export function onModel(system: (input: string, model?: BaseChatModel) => Promise<unknown>): Agent<string> {
  const runnable = RunnableLambda.from((input: string) => system(input, model))
  return langchainAgent(runnable, { name })
}
