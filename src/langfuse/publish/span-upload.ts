import { setTimeout as sleep } from 'node:timers/promises'
import { SetupError } from '../../core/errors.js'
import { clip } from '../../core/text.js'
import type { Summary } from '../../summary/summary.js'
import { type Langfuse, statusOf } from '../client.js'
import { type Condition, listObservations } from '../observations.js'
import { Batch, bytesOf } from './batch.js'
import type { Receipt } from './receipt.js'
import { type OtlpSpan, RUN_KEY } from './spans.js'

/** Langfuse Cloud takes 5 MB. The rest is room for the envelope. */
const MAX_BYTES = 4_990_000
const LEAST_BYTES = 100_000
/** Answers by which the server says that it kept nothing. After a gateway's 502 or 504, nobody knows. */
const SAFE_TO_REPEAT = [408, 429, 500, 503]
const ROUNDS = 3
/** The spans of a merged run are older than the merge. */
const LOOK_BACK_MS = 7 * 86_400_000
/** A span has few long texts, and a character takes at most 6 bytes of JSON. */
const BYTES_PER_KEPT_CHARACTER = 32

/** Sends each span once: spans are immutable, and one that is sent again shows twice. */
export class SpanUpload {
  /** Spans whose texts were cut short to fit a request. */
  clipped = 0
  readonly #langfuse: Langfuse
  readonly #receipt: Receipt
  readonly #ofRun: Condition[]
  readonly #settleMs: number
  readonly #batch = new Batch<OtlpSpan>(MAX_BYTES, (spans) => this.#send(spans))

  /** `settleMs` is how long a span that Langfuse took may need to show in its API. */
  constructor(langfuse: Langfuse, receipt: Receipt, { runId, startedAt }: Summary, settleMs: number) {
    this.#langfuse = langfuse
    this.#receipt = receipt
    const earliest = new Date(Date.parse(startedAt) - LOOK_BACK_MS).toISOString()
    this.#ofRun = [
      { type: 'datetime', column: 'startTime', operator: '>=', value: earliest },
      { type: 'stringObject', column: 'metadata', key: RUN_KEY, operator: '=', value: runId },
    ]
    this.#settleMs = settleMs
  }

  /** Asks the server about whatever the receipt cannot vouch for. A copy of the run may have been sent already. */
  async settle(): Promise<void> {
    if (this.#receipt.isEmpty || this.#receipt.lastDoubtAt !== undefined) await this.#lookUp()
    const sentAt = this.#receipt.lastDoubtAt
    if (sentAt === undefined) return
    const waitMs = Math.min(this.#settleMs, sentAt + this.#settleMs - Date.now())
    if (waitMs > 0) await sleep(waitMs).then(() => this.#lookUp())
    this.#receipt.note('refused', this.#receipt.inDoubt)
  }

  async add(span: OtlpSpan): Promise<void> {
    if (this.#receipt.has(span.spanId)) return
    const bytes = bytesOf(span)
    if (bytes <= this.#batch.maxBytes) return this.#batch.add(span, bytes)
    this.clipped++
    return this.#batch.add(shortened(span, Math.floor(this.#batch.maxBytes / BYTES_PER_KEPT_CHARACTER)))
  }

  flush(): Promise<void> {
    return this.#batch.flush()
  }

  async #send(spans: OtlpSpan[], round = 1): Promise<void> {
    const ids = spans.map(({ spanId }) => spanId)
    const body = {
      resourceSpans: [{ resource: { attributes: [] }, scopeSpans: [{ scope: { name: 'evalbound' }, spans }] }],
    }
    this.#receipt.note('sent', ids)
    let answer: { partialSuccess?: { rejectedSpans?: number | string; errorMessage?: string } } | undefined
    try {
      answer = await this.#langfuse.call((api, options) => api.opentelemetry.exportTraces(body, options), {
        retryStatuses: SAFE_TO_REPEAT,
        retryInterrupted: false,
      })
    } catch (error) {
      const isInDoubt = mayHaveArrived(error)
      this.#receipt.note(isInDoubt ? 'sent' : 'refused', ids)
      if (statusOf(error) === 413 && bytesOf(spans) > LEAST_BYTES) return this.#sendSmaller(spans)
      if (!isInDoubt || round === ROUNDS) throw error
      await this.settle()
      const lost = spans.filter(({ spanId }) => !this.#receipt.has(spanId))
      return lost.length > 0 ? this.#send(lost, round + 1) : undefined
    }
    const { rejectedSpans = 0, errorMessage = '' } = answer?.partialSuccess ?? {}
    // The answer does not say which, so they all stay in doubt.
    if (Number(rejectedSpans) > 0) {
      throw new SetupError(`Langfuse rejected ${rejectedSpans} of ${spans.length} spans. ${errorMessage}`.trim())
    }
    this.#receipt.note('accepted', ids)
  }

  /** A proxy in front of a self-hosted server often takes less than Langfuse does. */
  async #sendSmaller(spans: OtlpSpan[]): Promise<void> {
    this.#batch.maxBytes = Math.min(this.#batch.maxBytes, bytesOf(spans)) / 2
    for (const span of spans) await this.add(span)
  }

  async #lookUp(): Promise<void> {
    const found: string[] = []
    for await (const { id } of listObservations(this.#langfuse, this.#ofRun, ['core'])) {
      if (!this.#receipt.has(id)) found.push(id)
    }
    this.#receipt.note('accepted', found)
  }
}

function mayHaveArrived(error: unknown): boolean {
  const status = statusOf(error)
  if (status !== undefined) return status >= 500 && !SAFE_TO_REPEAT.includes(status)
  return (error as Error).cause !== undefined
}

function shortened(span: OtlpSpan, length: number): OtlpSpan {
  const attributes = span.attributes.map(({ key, value }) => ({
    key,
    value: value.stringValue === undefined ? value : { stringValue: clip(value.stringValue, length) },
  }))
  return { ...span, attributes }
}
