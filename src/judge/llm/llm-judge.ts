import { SetupError } from '../../core/errors.js'
import type { Judge } from '../../core/judge.js'
import { BOOLEAN, COUNT, checkOptions, isScore, type OptionRule } from '../../core/options.js'
import { type ChatModel, chatModelFromEnv, chatModelOf, type LangChainChatModel, type Sampling } from '../chat-model.js'
import {
  type EmbeddingModel,
  embeddingModelFromEnv,
  embeddingModelOf,
  type LangChainEmbeddings,
} from '../embedding-model.js'
import { setting } from '../env.js'
import type { Decisions } from './decisions.js'

export interface LlmJudgeOptions {
  /** A LangChain chat model, or the name of a model at `OPENAI_BASE_URL`. */
  model: string | LangChainChatModel
  /** LangChain embeddings or a model name, `EVAL_EMBEDDINGS` by default. Needed only by matchers that compare texts. */
  embeddings?: string | LangChainEmbeddings
  /** For a model given by name. Not sent unless set. */
  temperature?: number
  /** For a model given by name. Not sent unless set. */
  maxTokens?: number
  /** Keep replies on disk. True by default. */
  cache?: boolean
  /** The most requests in flight. By default 32 at first, then from 1 to 256 as the server allows. */
  concurrency?: number
  /** Milliseconds for one request, without queueing. 120,000 by default. */
  timeout?: number
  /** The cosine from which two questions are the same. By default it is measured on the embedding model. */
  sameQuestionCutoff?: number
}

const CHECKED_BELOW: OptionRule = ['', () => true]
const OPTIONS: Record<keyof LlmJudgeOptions, OptionRule> = {
  model: CHECKED_BELOW,
  embeddings: CHECKED_BELOW,
  temperature: ['a number from 0 up', (value) => typeof value === 'number' && value >= 0],
  maxTokens: COUNT,
  cache: BOOLEAN,
  concurrency: COUNT,
  timeout: ['milliseconds above 0', (value) => typeof value === 'number' && value > 0 && value < 2 ** 31],
  sameQuestionCutoff: ['in 0..1', isScore],
}

/** A judge that asks a language model. It loads its prompts on first use, and LangChain on the first cache miss. */
export function llmJudge(options: LlmJudgeOptions): Judge {
  // A `baseURL` that was ignored in silence would send a local judge's prompts to OpenAI.
  checkOptions('llmJudge', options, OPTIONS)
  const chat = chatModel(options.model, { temperature: options.temperature, maxTokens: options.maxTokens })
  const embeddings = embeddingModel(options.embeddings ?? setting('EVAL_EMBEDDINGS'))
  const { cache, concurrency, timeout: timeoutMs, sameQuestionCutoff } = options

  let decisions: Decisions | undefined
  const load = async (): Promise<Decisions> => {
    if (decisions) return decisions
    const { llmDecisions } = await import('./decisions.js')
    decisions ??= llmDecisions(chat, embeddings, { cache, concurrency, timeoutMs, sameQuestionCutoff })
    return decisions
  }
  return {
    name: embeddings ? `${chat.name} + ${embeddings.name}` : chat.name,
    get sameQuestionCutoff() {
      return decisions?.sameQuestionCutoff ?? sameQuestionCutoff ?? 1
    },
    checkClaims: async (task) => (await load()).checkClaims(task),
    compareClaims: async (task) => (await load()).compareClaims(task),
    inferQuestions: async (task) => (await load()).inferQuestions(task),
    readReply: async (task) => (await load()).readReply(task),
    findPoints: async (task) => (await load()).findPoints(task),
    grade: async (task) => (await load()).grade(task),
    similarities: async (left, right) => (await load()).similarities(left, right),
  }
}

function chatModel(model: LlmJudgeOptions['model'] | undefined, sampling: Sampling): ChatModel {
  if (typeof model === 'string' && model.trim() !== '') {
    const name = model.trim()
    return chatModelFromEnv(name, sampling, name === setting('EVAL_JUDGE') ? 'EVAL_JUDGE' : undefined)
  }
  if (typeof model !== 'object' || typeof model?.invoke !== 'function') {
    throw new SetupError('llmJudge needs `model`: a model name or a LangChain chat model.')
  }
  if (sampling.temperature !== undefined || sampling.maxTokens !== undefined) {
    throw new SetupError('llmJudge: set temperature and maxTokens on the LangChain chat model itself.')
  }
  return chatModelOf(model)
}

function embeddingModel(embeddings: LlmJudgeOptions['embeddings']): EmbeddingModel | undefined {
  if (typeof embeddings === 'string') return embeddings.trim() ? embeddingModelFromEnv(embeddings.trim()) : undefined
  if (embeddings === undefined) return undefined
  if (typeof embeddings.embedDocuments === 'function') return embeddingModelOf(embeddings)
  throw new SetupError('llmJudge: `embeddings` must be a model name or LangChain embeddings.')
}
