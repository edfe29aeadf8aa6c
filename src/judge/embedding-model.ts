import type { Untyped } from '../core/case.js'
import { HttpError } from '../requests/failure.js'
import { embeddingsKey, embeddingsUrl } from './env.js'
import { describeModel, type ModelDescription } from './llm/describe-model.js'

/** Any LangChain embeddings. */
export interface LangChainEmbeddings {
  embedDocuments(texts: string[]): Promise<number[][]>
}

export interface EmbeddingModel extends ModelDescription {
  setupHint: string
  embed(texts: string[], signal: AbortSignal): Promise<{ vectors: unknown; tokens?: number }>
}

/** Called directly, because LangChain's client neither reports token counts nor takes an abort signal. */
export function embeddingModelFromEnv(name: string): EmbeddingModel {
  const endpoint = `${embeddingsUrl()}/embeddings`
  return {
    name,
    endpoint,
    settings: {},
    setupHint: `Check EVAL_EMBEDDINGS ("${name}"), and EVAL_EMBEDDINGS_BASE_URL and EVAL_EMBEDDINGS_API_KEY or, where \
they are unset, OPENAI_BASE_URL and OPENAI_API_KEY.`,
    async embed(input, signal) {
      const key = embeddingsKey()
      const response = await fetch(endpoint, {
        method: 'POST',
        headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
        body: JSON.stringify({ model: name, input }),
        signal,
      })
      if (!response.ok) throw new HttpError(response.status, await response.text(), response.headers)
      const { data, usage }: Untyped = await response.json()
      const rows: Untyped[] = Array.isArray(data) ? data : []
      const vectors = rows.toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0)).map((row) => row.embedding)
      return { vectors, tokens: usage?.prompt_tokens ?? usage?.total_tokens }
    },
  }
}

export function embeddingModelOf(embeddings: LangChainEmbeddings): EmbeddingModel {
  const { endpoint, ...description } = describeModel(embeddings)
  const client = withoutOwnRetries(embeddings)
  return {
    ...description,
    endpoint: `${endpoint}/embeddings`,
    setupHint: `Check the API key, base URL and name ("${description.name}") of the judge's embedding model.`,
    embed: async (texts) => ({ vectors: await client.embedDocuments(texts) }),
  }
}

/** OpenAIEmbeddings would retry six times inside each of the policy's attempts. The user's own object is left as it is. */
function withoutOwnRetries(embeddings: Untyped): LangChainEmbeddings {
  if (!embeddings.caller || !embeddings.clientConfig) return embeddings
  return Object.assign(Object.create(embeddings), { caller: new embeddings.caller.constructor({ maxRetries: 0 }) })
}
