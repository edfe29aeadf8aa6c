import type { Span } from '../core/span.js'

const MODEL_SUFFIX = '/model'

/** Every span of a trace, each after its children: the order in which sequential steps end. */
export function flattenSpans(spans: readonly Span[], into: Span[] = []): Span[] {
  for (const span of spans) {
    if (span.children) flattenSpans(span.children, into)
    into.push(span)
  }
  return into
}

/** A model call with no name of its own is named after the step that made it, so that costs add up by step. */
export function modelStepName(enclosingStep: string | undefined): string {
  return enclosingStep === undefined ? 'model' : `${enclosingStep}${MODEL_SUFFIX}`
}

/** The part of the agent that answers for a step: `plan` for both `plan` and `plan/model`. */
export function componentOf(step: string): string {
  return step.endsWith(MODEL_SUFFIX) ? step.slice(0, -MODEL_SUFFIX.length) : step
}
