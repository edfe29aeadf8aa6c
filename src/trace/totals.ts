import type { Span, StepTotal } from '../core/span.js'
import { clip } from '../core/text.js'
import { addMoney } from '../cost/money.js'
import { redact } from '../requests/secrets.js'
import { flattenSpans } from './tree.js'

const ERROR_LENGTH = 300

/** Adds up a priced trace by step name. */
export function stepTotals(spans: readonly Span[]): StepTotal[] {
  const totals = new Map<string, StepTotal>()
  for (const span of flattenSpans(spans)) {
    const total = totals.get(span.name) ?? { name: span.name, kind: span.kind, calls: 0, durationMs: 0 }
    totals.set(span.name, total)
    total.calls++
    total.durationMs = Math.round((total.durationMs + ownDurationMs(span)) * 1000) / 1000
    for (const key of ['inputTokens', 'outputTokens'] as const) {
      const count = span.usage?.[key]
      if (count !== undefined) total[key] = (total[key] ?? 0) + count
    }
    if (span.cost !== undefined) {
      total.cost = addMoney(total.cost, span.cost)
      total.spent = addMoney(total.spent, span.cached ? 0 : span.cost)
    }
    // Redacted first, because half a key is no longer recognised.
    if (span.error !== undefined && !isPassedUp(span)) total.error ??= clip(redact(span.error), ERROR_LENGTH)
  }
  return [...totals.values()]
}

/** The time during which no child ran. Children may overlap. */
function ownDurationMs({ startedAt, durationMs, children = [] }: Span): number {
  let own = durationMs
  let coveredTo = 0
  for (const child of children.toSorted((a, b) => a.startedAt - b.startedAt)) {
    const start = child.startedAt - startedAt
    const end = Math.min(start + child.durationMs, durationMs)
    own -= Math.max(0, end - Math.max(start, coveredTo))
    coveredTo = Math.max(coveredTo, end)
  }
  return Math.max(0, own)
}

/** The error repeats a child's, or the span got no further than a child that failed. */
function isPassedUp({ error = '', children = [] }: Span): boolean {
  return (
    children.at(-1)?.error !== undefined ||
    children.some((child) => child.error !== undefined && error.includes(child.error))
  )
}
