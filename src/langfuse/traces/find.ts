import { EXPERIMENT_ENVIRONMENT, type Langfuse } from '../client.js'
import { type Condition, listObservations, type Observation } from '../observations.js'
import { type ScoreFilter, scoredTraces } from './score-filter.js'

export interface TraceQuery {
  since: string
  until?: string
  /** A trace must have them all. */
  tags: string[]
  name?: string
  environment?: string
  score?: ScoreFilter
  limit: number
}

export interface FoundTrace {
  id: string
  root: Observation
  /** Its retrievals and tool calls, oldest first. */
  steps: Observation[]
}

/** They go in a URL. */
const IDS_PER_REQUEST = 50
/** Evals, and the calls of Langfuse's own evaluators, are no production traffic. */
const IN_PRODUCTION: Condition[] = [
  { type: 'stringOptions', column: 'environment', operator: 'none of', value: [EXPERIMENT_ENVIRONMENT] },
  { type: 'string', column: 'environment', operator: 'does not contain', value: 'langfuse-' },
]

const anyOf = (column: string, value: string[]): Condition => ({
  type: 'stringOptions',
  column,
  operator: 'any of',
  value,
})

/** The newest traces that match. `hasMore` tells that the limit left some out. */
export async function findTraces(
  langfuse: Langfuse,
  query: TraceQuery,
): Promise<{ traces: FoundTrace[]; hasMore: boolean }> {
  const traces = new Map<string, FoundTrace>()
  let hasMore = false
  for await (const root of findRoots(langfuse, query)) {
    const id = root.traceId
    if (!id || traces.has(id)) continue
    hasMore = traces.size === query.limit
    if (hasMore) break
    traces.set(id, { id, root, steps: [] })
  }
  for await (const ids of inGroups(traces.keys())) {
    const conditions = [startsFrom(query.since), anyOf('traceId', ids), anyOf('type', ['RETRIEVER', 'TOOL'])]
    for await (const step of listObservations(langfuse, conditions, ['basic', 'io'])) {
      traces.get(step.traceId ?? '')?.steps.push(step)
    }
  }
  for (const { steps } of traces.values()) steps.sort((a, b) => Date.parse(a.startTime) - Date.parse(b.startTime))
  return { traces: [...traces.values()], hasMore }
}

async function* findRoots(langfuse: Langfuse, query: TraceQuery): AsyncGenerator<Observation> {
  const { since, until, tags, name, environment, score } = query
  const conditions: Condition[] = [
    { type: 'boolean', column: 'isRootObservation', operator: '=', value: true },
    startsFrom(since),
    ...(environment ? [anyOf('environment', [environment])] : IN_PRODUCTION),
  ]
  if (until) conditions.push({ type: 'datetime', column: 'startTime', operator: '<', value: until })
  if (tags.length > 0) conditions.push({ type: 'arrayOptions', column: 'traceTags', operator: 'all of', value: tags })
  if (name) conditions.push(anyOf('traceName', [name]))
  const fields = ['basic', 'io', 'trace_context']
  if (!score) return yield* listObservations(langfuse, conditions, fields)
  for await (const ids of inGroups(scoredTraces(langfuse, score, since))) {
    yield* listObservations(langfuse, [...conditions, anyOf('traceId', ids)], fields)
  }
}

function startsFrom(value: string): Condition {
  return { type: 'datetime', column: 'startTime', operator: '>=', value }
}

async function* inGroups(ids: Iterable<string> | AsyncIterable<string>): AsyncGenerator<string[]> {
  const group: string[] = []
  for await (const id of ids) {
    if (group.push(id) === IDS_PER_REQUEST) yield group.splice(0)
  }
  if (group.length > 0) yield group
}
