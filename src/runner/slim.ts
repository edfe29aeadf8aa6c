import { type CaseRecord, type CaseResult, resultOf } from '../core/record.js'
import type { Span } from '../core/span.js'
import { asText, clip } from '../core/text.js'

const MAX_MESSAGE = 500
const MAX_SPAN_TEXT = 2000

/** What the gate needs. Vitest holds the meta of every test in memory twice, so it must stay small. */
export function slimResult(record: CaseRecord): CaseResult {
  const result = resultOf(record)
  result.scores = {}
  for (const [metric, outcome] of Object.entries(record.scores)) {
    const slim = { ...outcome }
    if (slim.status === 'scored' && slim.value === 1) slim.reason = undefined
    else if (slim.reason) slim.reason = clip(slim.reason, MAX_MESSAGE)
    result.scores[metric] = slim
  }
  if (result.error) result.error = clip(result.error, MAX_MESSAGE)
  return result
}

/** A whole record that fits in a blob, which Vitest writes and reads as one string. */
export function withClippedSpans(record: CaseRecord): CaseRecord {
  const clipped: CaseRecord = { ...record, spans: record.spans?.map(clipSpan) }
  return JSON.parse(JSON.stringify(clipped))
}

function clipSpan(span: Span): Span {
  return {
    ...span,
    input: clipValue(span.input),
    output: clipValue(span.output),
    children: span.children?.map(clipSpan),
  }
}

function clipValue(value: unknown): unknown {
  const text = asText(value)
  return text.length > MAX_SPAN_TEXT ? clip(text, MAX_SPAN_TEXT) : value
}
