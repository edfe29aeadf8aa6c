import { InputError } from '../core/errors.js'
import type { Span, SpanKind, Usage } from '../core/span.js'
import { currentParent, under } from './nesting.js'
import { openSpan } from './open-span.js'
import { flattenSpans } from './tree.js'

export interface SpanOptions {
  /** `custom` by default. */
  kind?: SpanKind
  /** What the step was given. A judge's review needs it to tell a bad step from bad input. */
  input?: unknown
}

export interface SpanHandle {
  /** Reports one model call's tokens, which prices the step. Counts add up over several calls to one model. */
  usage(usage: Usage): void
}

const TOKEN_COUNTS = ['inputTokens', 'cachedInputTokens', 'outputTokens'] as const
const UNTRACED: SpanHandle = { usage(): void {} }

/**
 * Records `task`, synchronous or not, as a step in the current case's trace, and returns what it returns.
 * Outside a case it only runs `task`.
 *
 * @example
 * const pages = await span('search', () => search(terms), { kind: 'retriever', input: terms })
 */
export function span<Result>(name: string, task: (step: SpanHandle) => Result, options: SpanOptions = {}): Result {
  if (typeof name !== 'string' || name === '' || typeof task !== 'function') {
    throw new InputError("span() takes a name and a function, as in span('search', () => search(terms)).")
  }
  const parent = currentParent()
  if (!parent) return task(UNTRACED)

  const open = openSpan(name, options.kind ?? 'custom', options.input)
  parent.spans.push(open.span)
  const end = <Output>(output: Output): Output => {
    open.end(output)
    return output
  }
  const fail = (error: unknown): never => {
    open.fail(error)
    throw error
  }
  const handle: SpanHandle = { usage: (usage) => addUsage(open.span, usage) }
  try {
    return under({ spans: open.children, name }, () => {
      const returned = task(handle)
      return isThenable(returned) ? (returned.then(end, fail) as Result) : end(returned)
    })
  } catch (error) {
    return fail(error)
  }
}

function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === 'function'
}

function addUsage(step: Span, usage: Usage): void {
  step.usage ??= {}
  const total = step.usage
  if (usage.model !== undefined && total.model !== undefined && usage.model !== total.model) {
    throw new InputError(
      `The span "${step.name}" reports usage of both ${total.model} and ${usage.model}. Give each model a span.`,
    )
  }
  if (usage.model !== undefined) total.model = usage.model
  for (const key of TOKEN_COUNTS) {
    const count = usage[key]
    if (Number.isFinite(count) && Number(count) >= 0) total[key] = (total[key] ?? 0) + Number(count)
  }
}

/** The last span of that name, at any depth. */
export function findSpan(spans: readonly Span[], name: string): Span | undefined {
  return flattenSpans(spans).findLast((step) => step.name === name)
}

export function isSpan(value: unknown): value is Span {
  const { name, kind, startedAt, durationMs } = (value ?? {}) as Partial<Span>
  return [name, kind].every((text) => typeof text === 'string') && [startedAt, durationMs].every(Number.isFinite)
}
