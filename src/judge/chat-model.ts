import type { Untyped } from '../core/case.js'
import { chatKey, chatUrl } from './env.js'
import { describeModel, type ModelDescription } from './llm/describe-model.js'
import { fetchAsOpenAi } from './llm/fetch-as-openai.js'

/** Any LangChain chat model. Typed by shape, so that it may come from another copy of LangChain. */
export interface LangChainChatModel {
  invoke(messages: Untyped, options?: Untyped): Promise<unknown>
}

/** A chat model that can be named and looked up in the cache before LangChain is loaded. */
export interface ChatModel extends ModelDescription {
  /** What to check when the server refuses it. */
  setupHint: string
  /** How to make room for a longer reply. */
  lengthHint: string
  load(): Promise<LangChainChatModel>
}

export interface Sampling {
  temperature?: number
  maxTokens?: number
}

/** The model of this name at `OPENAI_BASE_URL`. `namedBy` is the setting that an error blames for a wrong name. */
export function chatModelFromEnv(name: string, sampling: Sampling = {}, namedBy = 'the model name'): ChatModel {
  const endpoint = chatUrl()
  return {
    name,
    endpoint,
    settings: sampling,
    setupHint: `Check OPENAI_API_KEY, OPENAI_BASE_URL and ${namedBy} ("${name}").`,
    lengthHint:
      sampling.maxTokens === undefined
        ? "Raise the server's context size or output limit (max_tokens)."
        : `Raise maxTokens (EVAL_JUDGE_MAX_TOKENS) from ${sampling.maxTokens}.`,
    async load() {
      const apiKey = chatKey()
      const { ChatOpenAI } = await import('@langchain/openai')
      return new ChatOpenAI({
        model: name,
        apiKey,
        configuration: { baseURL: endpoint, fetch: fetchAsOpenAi },
        ...sampling,
      })
    },
  }
}

export function chatModelOf(model: LangChainChatModel): ChatModel {
  const description = describeModel(model)
  return {
    ...description,
    setupHint: `Check the API key, base URL and name ("${description.name}") of the judge's chat model.`,
    lengthHint: "Raise the chat model's maxTokens, or the server's context size.",
    load: async () => model,
  }
}
