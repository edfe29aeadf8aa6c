import { inScope } from '../../src/scope/scope.js'

/** Runs `task` as a case would, and gives its trace with its result or error. */
export async function traced(task) {
  const spans = []
  try {
    return { spans, result: await inScope({ spans }, task) }
  } catch (error) {
    return { spans, error }
  }
}

/** Names only: `a(b c!) d`, where `!` marks an error. */
export const outline = (spans) =>
  spans
    .map(({ name, error, children }) => `${name}${error ? '!' : ''}${children?.length ? `(${outline(children)})` : ''}`)
    .join(' ')

export const agentContext = (changes = {}) => ({
  history: [],
  signal: new AbortController().signal,
  caseId: 'case-1',
  repeat: 0,
  ...changes,
})
