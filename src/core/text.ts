import { closest, distance } from 'fastest-levenshtein'

/** Any value as a person or a model should read it: strings as they are, the rest as JSON. */
export function asText(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '')
}

/** Shortens to `length` characters without splitting a surrogate pair. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, '')}…`
}

/** With commas between thousands. `toLocaleString` would do, but its first call loads ICU data for 20 ms. */
export function formatCount(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ',')
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : nouns}`
}

/** The first `most` items, and how many of `total` that leaves out. */
export function someOf(items: readonly string[], most: number, total = items.length): string {
  const shown = items.slice(0, most)
  return shown.join(', ') + (total > shown.length ? ` and ${formatCount(total - shown.length)} more` : '')
}

/** A pattern that matches exactly this text: `RegExp.escape`, which Node 20 lacks. */
export function literalPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
}

/** A sentence to append to an error (with its leading space) when `word` looks like a slip for a known one. */
export function didYouMean(word: string, known: readonly string[]): string {
  if (known.length === 0) return ''
  const nearest = closest(word.toLowerCase(), known)
  const isNear = distance(word.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, word.length / 3)
  return isNear ? ` Did you mean "${nearest}"?` : ''
}
