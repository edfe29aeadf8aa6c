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

export const areaRun = (results, plan = {}) => ({
  plan: { name: 'research', thresholds: { coverage: 0.7 }, ...plan },
  results: results.map((result, n) => ({
    id: `case-${String(n).padStart(3, '0')}`,
    repeat: 0,
    status: 'graded',
    scores: {},
    latencyMs: 100,
    ...result,
  })),
})

export const stepTotal = (name, more = {}) => ({ name, kind: 'custom', calls: 1, durationMs: 10, ...more })
