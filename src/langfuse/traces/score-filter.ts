import { InputError } from '../../core/errors.js'
import { quoted } from '../../datasets/values.js'
import type { Api, Langfuse } from '../client.js'
import { followCursor } from '../observations.js'

type Query = NonNullable<Parameters<Api['scoresV3']['getManyV3']>[0]>

export interface ScoreFilter {
  /** One for each type of score that the value may belong to. */
  queries: Query[]
  /** The API's bounds include their ends. */
  excluded?: number
}

const PAGE_SIZE = 100
const BOOLEANS = new Map([
  ['true', 'true'],
  ['1', 'true'],
  ['false', 'false'],
  ['0', 'false'],
])

/** Reads `helpfulness<0.5`, `thumbs_up=false` or `sentiment=angry`. */
export function parseScoreFilter(text: string): ScoreFilter {
  const [, name, operator = '', value = ''] = /^\s*([^<>=!,]*[^<>=!,\s])\s*([<>]=?|==?)\s*(\S.*?)\s*$/.exec(text) ?? []
  const number = Number(value.replace(/^(-?\d+),(\d+)$/, '$1.$2'))
  const isEquality = operator.startsWith('=')
  if (name === undefined || (!isEquality && !Number.isFinite(number))) {
    throw new InputError(`--score must be like "helpfulness<0.5" or "thumbs_up=false", not ${quoted(text)}.`)
  }
  if (!isEquality) {
    const bound = operator.startsWith('<') ? { valueMax: number } : { valueMin: number }
    return { queries: [{ name, dataType: 'NUMERIC', ...bound }], excluded: operator.length === 1 ? number : undefined }
  }
  const byType = {
    BOOLEAN: BOOLEANS.get(value.toLowerCase()),
    NUMERIC: Number.isFinite(number) ? String(number) : undefined,
    CATEGORICAL: value,
  }
  return { queries: Object.entries(byType).flatMap(([dataType, value]) => (value ? { name, dataType, value } : [])) }
}

/** The traces that have such a score, on themselves or on a step, each once. */
export async function* scoredTraces(langfuse: Langfuse, filter: ScoreFilter, since: string): AsyncGenerator<string> {
  const seen = new Set<string>()
  for (const query of filter.queries) {
    const request = { ...query, fields: 'subject', fromTimestamp: since, limit: PAGE_SIZE }
    const scores = followCursor((cursor) =>
      langfuse.call((api, options) => api.scoresV3.getManyV3({ ...request, cursor }, options)),
    )
    for await (const { subject, value } of scores) {
      const traceId = subject?.kind === 'trace' ? subject.id : subject?.kind === 'observation' && subject.traceId
      if (traceId && value !== filter.excluded && !seen.has(traceId) && seen.add(traceId)) yield traceId
    }
  }
}
