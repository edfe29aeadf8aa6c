import { messageOf } from '../../core/errors.js'
import { type Langfuse, statusOf } from '../client.js'
import { Batch } from './batch.js'
import type { Receipt } from './receipt.js'
import type { ScoreBody } from './scores.js'

interface Answer {
  rejected?: number
  errors?: { message: string }[]
}

/** The default limit of the server's web framework. The API documents none for this route. */
const MAX_BYTES = 1_000_000
/** What Langfuse's own SDK sends at once. */
const SDK_BATCH = 100
/** From this many refusals of single scores in a row, the fault is not in the scores. */
const HOPELESS = 20

/** Sends scores as lists, and one at a time to a server from before lists. */
export class ScoreUpload {
  rejected = 0
  readonly reasons = new Set<string>()
  readonly #langfuse: Langfuse
  readonly #receipt: Receipt
  readonly #batch = new Batch<ScoreBody>(MAX_BYTES, (scores) => this.#send(scores))
  #refusedInRow = 0

  constructor(langfuse: Langfuse, receipt: Receipt) {
    this.#langfuse = langfuse
    this.#receipt = receipt
  }

  async add(score: ScoreBody): Promise<void> {
    if (!this.#receipt.has(score.id)) await this.#batch.add(score)
  }

  flush(): Promise<void> {
    return this.#batch.flush()
  }

  async #send(scores: ScoreBody[]): Promise<void> {
    // This SDK's types know only a single score. It sends the body as it is given.
    const body = (scores.length === 1 ? scores[0] : scores) as ScoreBody
    try {
      const answer = (await this.#langfuse.call((api, options) => api.scores.create(body, options))) as Answer
      this.#refusedInRow = 0
      // A 207 does not say which scores it rejected, and must not be retried unasked.
      if (answer?.rejected) this.#reject(answer.rejected, answer.errors?.map(({ message }) => message) ?? [])
      else
        this.#receipt.note(
          'accepted',
          scores.map(({ id }) => id),
        )
    } catch (error) {
      if (![400, 413].includes(statusOf(error) ?? 0) || this.#refusedInRow >= HOPELESS) throw error
      if (scores.length === 1) {
        this.#refusedInRow++
        return this.#reject(1, [messageOf(error)])
      }
      this.#batch.maxItems = scores.length > SDK_BATCH ? SDK_BATCH : 1
      for (const score of scores) await this.add(score)
    }
  }

  #reject(count: number, reasons: string[]): void {
    this.rejected += count
    for (const reason of reasons) this.reasons.add(reason)
  }
}
