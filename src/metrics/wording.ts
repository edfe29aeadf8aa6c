import { inspect } from 'node:util'
import type { Score } from '../core/score.js'
import { clip, someOf } from '../core/text.js'

// A reason travels with every case, so it names a few items and leaves the rest to the detail.
const LISTED_ITEMS = 3
const QUOTE_LENGTH = 100

/** Saying nothing must never be a way to score. */
export const EMPTY_REPLY: Score = { value: 0, reason: 'the reply is empty' }

export function listSome(items: readonly string[]): string {
  return someOf(items, LISTED_ITEMS)
}

export function quote(text: string): string {
  return `"${clip(text.replace(/\s+/g, ' ').trim(), QUOTE_LENGTH)}"`
}

export function quoteSome(texts: readonly string[]): string {
  return listSome(texts.map(quote))
}

/** Any value on one short line, with its type visible. */
export function show(value: unknown): string {
  if (typeof value === 'string') return clip(JSON.stringify(value), QUOTE_LENGTH)
  return clip(inspect(value, { breakLength: Number.POSITIVE_INFINITY, compact: true, depth: 3 }), QUOTE_LENGTH)
}

/** Joins the parts that apply. */
export function clauses(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('; ')
}

/** Keeps an agent's text inert inside Markdown notes. */
export function codeSpan(text: string): string {
  return `\`${text.replaceAll('`', "'").replace(/\s+/g, ' ')}\``
}
