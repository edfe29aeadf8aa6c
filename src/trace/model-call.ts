import type { Span, Usage } from '../core/span.js'
import { settleSpans } from '../cost/trace.js'
import { currentScope } from '../scope/scope.js'

export interface ModelCall {
  name: string
  /** Epoch milliseconds. */
  startedAt: number
  durationMs: number
  usage?: Usage
  cached?: boolean
}

/** Adds one of the judge's finished requests to the current trace, prices it and charges the spending cap. */
export async function recordModelCall({ name, startedAt, durationMs, usage, cached }: ModelCall): Promise<void> {
  const { spans, run } = currentScope()
  if (!spans && !run) return
  const span: Span = { name, kind: 'model', startedAt, durationMs, usage, ...(cached && { cached }) }
  spans?.push(span)
  await settleSpans([span], run)
}
