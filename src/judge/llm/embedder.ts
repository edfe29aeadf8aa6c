import { setTimeout } from 'node:timers'
import { sum } from '../../core/collections.js'
import { JudgeError, stopsTheRun } from '../../core/errors.js'
import { clip } from '../../core/text.js'
import { readFailure } from '../../requests/failure.js'
import { type PolicyOptions, type RequestPolicy, requestPolicy } from '../../requests/policy.js'
import { recordModelCall } from '../../trace/model-call.js'
import type { EmbeddingModel } from '../embedding-model.js'
import { CacheEntry } from './cache.js'
import { asSetupError } from './setup-failure.js'

interface Embedded {
  vector: Float32Array
  /** This text's share of its batch. */
  tokens: number | undefined
  durationMs: number
}

interface Job {
  text: string
  resolve(embedded: Embedded): void
  reject(error: unknown): void
}

type Saved = Omit<Embedded, 'vector'> & { base64: string }

const GATHER_MS = 10
const MAX_BATCH = 96

/** Embeds texts through the disk cache, gathering the texts of concurrent cases into shared requests. */
export class Embedder {
  readonly #model: EmbeddingModel
  readonly #policy: RequestPolicy
  readonly #cache: boolean
  readonly #underWay = new Map<string, Promise<Embedded>>()
  #gathered: Job[] = []

  constructor(model: EmbeddingModel, { cache = true, ...policy }: PolicyOptions & { cache?: boolean }) {
    this.#model = model
    this.#policy = requestPolicy(model.endpoint, { setupHint: model.setupHint, ...policy })
    this.#cache = cache
  }

  async embed(texts: string[]): Promise<Float32Array[]> {
    const startedAt = Date.now()
    const settled = await Promise.allSettled(texts.map((text) => this.#lookUp(text)))
    const results = settled.flatMap((result) => (result.status === 'fulfilled' ? result.value : []))
    for (const cached of [false, true]) {
      const own = results.filter((result) => result.cached === cached)
      if (own.length === 0) continue
      const isCounted = own.every(({ tokens }) => tokens !== undefined)
      const inputTokens = isCounted ? Math.round(sum(own.map(({ tokens = 0 }) => tokens))) : undefined
      const usage = { model: this.#model.name, inputTokens, outputTokens: isCounted ? 0 : undefined }
      const durationMs = Math.max(...own.map((result) => result.durationMs))
      await recordModelCall({ name: 'embed', startedAt, durationMs, usage, cached })
    }
    for (const result of settled) if (result.status === 'rejected') throw result.reason
    return results.map(({ vector }) => vector)
  }

  async #lookUp(text: string): Promise<Embedded & { cached: boolean }> {
    const { endpoint, name, settings } = this.#model
    const entry = new CacheEntry<Saved>([endpoint, name, settings, text], this.#cache)
    const shared = this.#underWay.get(entry.path)
    const known = shared ? await shared : restore(entry.read())
    if (known) return { ...known, cached: true }

    const embedding = new Promise<Embedded>((resolve, reject) => this.#gather({ text, resolve, reject }))
    this.#underWay.set(entry.path, embedding)
    try {
      const { vector, ...cost } = await embedding
      entry.write({ base64: Buffer.from(vector.buffer).toString('base64'), ...cost })
      return { vector, ...cost, cached: false }
    } finally {
      this.#underWay.delete(entry.path)
    }
  }

  #gather(job: Job): void {
    if (this.#gathered.push(job) > 1) return
    setTimeout(() => {
      while (this.#gathered.length > 0) void this.#send(this.#gathered.splice(0, MAX_BATCH))
    }, GATHER_MS)
  }

  async #send(batch: Job[], isRetry = false): Promise<void> {
    const texts = batch.map(({ text }) => text)
    try {
      const { vectors, tokens, durationMs } = await this.#policy.run(async (signal) => {
        const startedAt = Date.now()
        const reply = await this.#model.embed(texts, signal).catch((error: unknown) => {
          throw asSetupError(error, this.#model) ?? error
        })
        return { ...reply, vectors: checkedVectors(reply.vectors, texts.length), durationMs: Date.now() - startedAt }
      })
      const characters = sum(texts.map((text) => text.length))
      batch.forEach(({ text, resolve }, index) => {
        const share = typeof tokens === 'number' ? (tokens * text.length) / characters : undefined
        resolve({ vector: vectors[index] as Float32Array, tokens: share, durationMs })
      })
    } catch (error) {
      const { kind, status, message } = readFailure(error)
      const isFatal = stopsTheRun(error)
      if (!isFatal && kind === 'other' && !isRetry) return this.#send(batch, true)
      // The batch may be too large for this server, or one text too long: halving spares the other cases.
      if (!isFatal && batch.length > 1 && (kind === 'other' || [400, 413, 422, 500].includes(status ?? 0))) {
        const half = Math.ceil(batch.length / 2)
        await Promise.all([this.#send(batch.slice(0, half), true), this.#send(batch.slice(half), true)])
        return
      }
      const failure = isFatal ? error : new JudgeError(`${this.#model.name} gave no embedding: ${clip(message, 500)}`)
      for (const job of batch) job.reject(failure)
    }
  }
}

function checkedVectors(vectors: unknown, count: number): Float32Array[] {
  const rows: unknown[] = Array.isArray(vectors) ? vectors : []
  const isVector = (row: unknown): row is number[] => Array.isArray(row) && row.length > 0 && row.every(Number.isFinite)
  if (rows.length !== count || !rows.every(isVector))
    throw new Error('the reply is not one list of numbers for each text')
  // Rounded now as the cache will round them, so that a re-run scores the same to the last digit.
  return rows.map((row) => Float32Array.from(row))
}

function restore(saved: Partial<Saved> | undefined): Embedded | undefined {
  const bytes = Uint8Array.from(Buffer.from(typeof saved?.base64 === 'string' ? saved.base64 : '', 'base64'))
  if (bytes.length === 0 || bytes.length % 4 !== 0) return undefined
  return { vector: new Float32Array(bytes.buffer), tokens: saved?.tokens, durationMs: saved?.durationMs ?? 0 }
}
