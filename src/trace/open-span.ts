import { messageOf } from '../core/errors.js'
import type { Span, SpanKind } from '../core/span.js'
import { now } from '../requests/clock.js'
import { callsOf, isMessage, textOf } from './messages.js'
import { snapshot } from './snapshot.js'

export const UNFINISHED = 'did not finish'

export interface OpenSpan {
  span: Span
  children: Span[]
  end(output: unknown): void
  fail(error: unknown): void
}

/** Until it ends, the span reads as failed and its clock runs, so the trace of a timed-out agent shows what hung. */
export function openSpan(name: string, kind: SpanKind, input: unknown): OpenSpan {
  const startedAt = now()
  const children: Span[] = []
  const span: Span = {
    name,
    kind,
    startedAt,
    get durationMs(): number {
      return Math.round((now() - startedAt) * 1000) / 1000
    },
    ...(input !== undefined && { input: snapshot(input) }),
    children,
    error: UNFINISHED,
  }
  const stopClock = (): void => {
    Object.defineProperty(span, 'durationMs', { value: span.durationMs, writable: true })
    if (children.length === 0) delete span.children
  }
  return {
    span,
    children,
    end(output: unknown): void {
      stopClock()
      delete span.error
      // A message that only speaks is kept as its text, which is what a matcher on the step should score.
      const speaks = isMessage(output) && callsOf(output).length === 0
      if (output !== undefined) span.output = speaks ? textOf(output) : snapshot(output)
    },
    fail(error: unknown): void {
      stopClock()
      span.error = messageOf(error) || 'failed with no message'
    },
  }
}
