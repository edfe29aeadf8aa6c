import pLimit from 'p-limit'
import type { Categories } from '../../core/categories.js'
import { sum } from '../../core/collections.js'
import { JudgeError, RunHalted } from '../../core/errors.js'
import { priceSpan } from '../../cost/price.js'
import type { ChatModel } from '../../judge/chat-model.js'
import { type AskStructured, structuredModel } from '../../judge/llm/structured.js'
import { Tally } from '../tally.js'
import { type Batch, estimateTokens } from './batches.js'
import { clarifyingPass } from './clarifying-pass.js'
import { featurePass } from './feature-pass.js'
import type { Finding } from './finding.js'
import type { Pass } from './pass.js'

export interface Estimate {
  /** Those that are still to be paid for. */
  requests: number
  cached: number
  inputTokens: number
  outputTokens: number
  /** US dollars; `null` for a model with no known price. */
  cost: number | null
}

interface Request {
  pass: Pass
  batch: Batch
  /** Set once the model or its cache has answered. */
  results?: (Finding | string)[]
}

/** A reply is numbers and short quotes. */
const OUTPUT_SHARE = 0.15
/** A batch takes far longer to answer than one of the judge's decisions. */
const TIMEOUT_MS = 300_000

/** Both passes over every batch. Replies are cached on disk, which is all that resuming needs. */
export class ModelPasses {
  readonly #model: ChatModel
  readonly #requests: Request[]

  constructor(model: ChatModel, batches: Batch[], categories: Categories) {
    const passes: Pass[] = [clarifyingPass(categories), featurePass]
    this.#model = model
    this.#requests = batches.flatMap((batch) => passes.map((pass) => ({ pass, batch })))
  }

  /** Takes what the cache has, and prices the rest. Sends nothing. */
  async estimate(): Promise<Estimate> {
    const miss = new RunHalted('not in the cache')
    const askCache = structuredModel({ ...this.#model, load: () => Promise.reject(miss) })
    for (const request of this.#requests) {
      await answer(request, askCache).catch((error) => {
        if (error !== miss) throw error
      })
    }
    const open = this.#open()
    const inputTokens = sum(open.map(({ pass, batch }) => estimateTokens(pass.task.instructions) + batch.tokens))
    const outputTokens = Math.round(inputTokens * OUTPUT_SHARE)
    // Priced as one average request, because some models charge more for a long one.
    const each = (tokens: number): number => Math.round(tokens / Math.max(open.length, 1))
    const usage = { model: this.#model.name, inputTokens: each(inputTokens), outputTokens: each(outputTokens) }
    const price = await priceSpan({ name: 'mine', kind: 'model', startedAt: Date.now(), durationMs: 0, usage })
    const cost = typeof price === 'number' ? price * open.length : null
    return { requests: open.length, cached: this.#requests.length - open.length, inputTokens, outputTokens, cost }
  }

  /** Returns the requests that failed, by cause. A refused key or model stops it at once. */
  async run(concurrency: number, onProgress: (done: number, total: number) => void): Promise<Tally> {
    const ask = structuredModel(this.#model, { concurrency, timeoutMs: TIMEOUT_MS })
    const open = this.#open()
    const failures = new Tally()
    let done = 0
    let fatal: unknown
    await pLimit(concurrency).map(open, async (request) => {
      if (fatal) return
      try {
        await answer(request, ask)
      } catch (error) {
        if (error instanceof JudgeError || error instanceof RunHalted) failures.add(error.message)
        else fatal ??= error
      }
      if (!fatal) onProgress(++done, open.length)
    })
    // Thrown only now, so that the replies under way, which are paid for, reach the cache.
    if (fatal) throw fatal
    return failures
  }

  /** In the export's order. What a check refused is counted in `dropped`. */
  findings(dropped: Tally): Finding[] {
    const results = this.#requests.flatMap((request) => request.results ?? [])
    for (const result of results) if (typeof result === 'string') dropped.add(result)
    return results.filter((result) => typeof result !== 'string')
  }

  #open(): Request[] {
    return this.#requests.filter(({ results }) => results === undefined)
  }
}

async function answer(request: Request, ask: AskStructured): Promise<void> {
  const { pass, batch } = request
  request.results = pass.read(await ask({ ...pass.task, data: { conversation: batch.transcripts } }), batch)
}
