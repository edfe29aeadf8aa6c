export type SpanKind = 'model' | 'tool' | 'retriever' | 'custom'

export interface Usage {
  model?: string
  /** Includes the cached ones. Counts are left out when the server gave none. */
  inputTokens?: number
  cachedInputTokens?: number
  outputTokens?: number
}

/** One step of an agent's or a judge's work. */
export interface Span {
  name: string
  kind: SpanKind
  /** Epoch milliseconds. */
  startedAt: number
  durationMs: number
  input?: unknown
  output?: unknown
  error?: string
  usage?: Usage
  /** US dollars for this span without its children; `null` when the price is unknown. */
  cost?: number | null
  /** Served from the cache, so `cost` was not spent in this run. */
  cached?: boolean
  children?: Span[]
}

/** All spans of one name within a case, added up. Listed in the order in which they first ended. */
export interface StepTotal {
  name: string
  kind: SpanKind
  calls: number
  /** Without the time of child spans. */
  durationMs: number
  inputTokens?: number
  outputTokens?: number
  /** US dollars with no cache; `null` when a price is unknown; left out for a free step. */
  cost?: number | null
  /** The part of `cost` that this run paid. */
  spent?: number | null
  /** The first error that began in this step rather than in a child. */
  error?: string
  /** The judge's view of the step's output, given its input. */
  review?: { score: number; reason: string }
}
