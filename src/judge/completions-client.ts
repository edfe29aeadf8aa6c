import type { Untyped } from '../core/case.js'
import { messageOf } from '../core/errors.js'
import type { LangChainChatModel, Sampling } from './chat-model.js'
import { postJson, tokenCount } from './post-json.js'

interface Fields extends Sampling {
  model: string
  baseURL: string
  apiKey: string
}

/** Calls /chat/completions and answers in the shape of a LangChain message, without LangChain's long start-up. */
export class CompletionsClient implements LangChainChatModel {
  readonly fields: Fields
  #lengthParameter = 'max_tokens'

  constructor(fields: Fields) {
    this.fields = fields
  }

  get temperature(): number | undefined {
    return this.fields.temperature
  }

  async invoke(messages: unknown, options: { signal: AbortSignal; response_format?: object }): Promise<object> {
    const { model, baseURL, apiKey, temperature, maxTokens } = this.fields
    const { signal, response_format } = options
    const body: Record<string, unknown> = {
      model,
      messages,
      temperature,
      [this.#lengthParameter]: maxTokens,
      response_format,
    }
    try {
      return asMessage(await postJson(`${baseURL}/chat/completions`, apiKey, body, signal))
    } catch (error) {
      // OpenAI's reasoning models take only the newer name, and many other servers only the older.
      if (body.max_tokens === undefined || !/max_completion_tokens/.test(messageOf(error))) throw error
      this.#lengthParameter = 'max_completion_tokens'
      return this.invoke(messages, options)
    }
  }

  /** For a model that is served by no other API. */
  async overResponsesApi(): Promise<LangChainChatModel> {
    const { baseURL, ...fields } = this.fields
    const { ChatOpenAI } = await import('@langchain/openai')
    return new ChatOpenAI({ ...fields, configuration: { baseURL }, useResponsesApi: true })
  }
}

function asMessage({ choices, usage }: Untyped): object {
  const { message, finish_reason } = choices?.[0] ?? {}
  if (!message) throw new Error('the response holds no message')
  const { content, refusal, tool_calls } = message
  return {
    text: (Array.isArray(content) ? content.map((part) => part?.text ?? '').join('') : content) || refusal,
    tool_calls: tool_calls?.map((call: Untyped) => ({ args: call.function?.arguments })),
    response_metadata: { finish_reason },
    usage_metadata: {
      input_tokens: tokenCount(usage?.prompt_tokens),
      input_token_details: { cache_read: tokenCount(usage?.prompt_tokens_details?.cached_tokens) },
      output_tokens: tokenCount(usage?.completion_tokens),
    },
  }
}
