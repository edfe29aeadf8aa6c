import type { Case } from './case-index.js'

const texts = new WeakMap<Case, string>()

/** Every word of the query must occur. Matching is by substring, since Chinese has no spaces and Russian inflects. */
export function matcherFor(query: string): (item: Case) => boolean {
  const words = folded(query).split(/\s+/).filter(Boolean)
  return (item) => words.every((word) => textOf(item).includes(word))
}

/** Letter case, full-width forms and the dots of "ё" make no difference. */
function folded(text: string): string {
  return text.normalize('NFKC').toLowerCase().replaceAll('ё', 'е')
}

function textOf(item: Case): string {
  let text = texts.get(item)
  if (text === undefined) {
    const [{ id, group, tags, input, expected, history }] = item.calls
    const answers = item.calls.map(({ reply, error, scores }) => [
      { ...reply, contexts: undefined },
      error,
      Object.values(scores).map(({ reason }) => reason),
    ])
    text = folded(leavesOf([id, group, tags, input, expected, history?.map(({ content }) => content), answers]))
    texts.set(item, text)
  }
  return text
}

/** Values without their keys or JSON's escapes, so that a quote or a backslash is found as it is shown. */
function leavesOf(value: unknown): string {
  if (value === undefined || value === null) return ''
  return typeof value === 'object' ? Object.values(value).map(leavesOf).join('\n') : String(value)
}
