import type { Usage } from '../../core/span.js'
import type { Message } from '../../trace/messages.js'

/** What a callback gets when a model has answered. */
export interface ModelResult {
  generations: { text: string; message?: Message }[][]
  llmOutput?: { tokenUsage?: { promptTokens?: number; completionTokens?: number } }
}

export function usageOf({ generations, llmOutput }: ModelResult, requestedModel: string | undefined): Usage {
  const { usage_metadata: counts, response_metadata: response } = generations[0]?.[0]?.message ?? {}
  return {
    model: response?.model_name || response?.model || requestedModel,
    inputTokens: counts?.input_tokens ?? llmOutput?.tokenUsage?.promptTokens,
    cachedInputTokens: counts?.input_token_details?.cache_read,
    outputTokens: counts?.output_tokens ?? llmOutput?.tokenUsage?.completionTokens,
  }
}
