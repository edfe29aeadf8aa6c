import { SetupError } from '../core/errors.js'
import { type Api, type Langfuse, statusOf } from './client.js'

export type Observation = Awaited<ReturnType<Api['observations']['getMany']>>['data'][number]

/** One entry of the API's `filter`. */
export interface Condition {
  type: string
  column: string
  operator: string
  value: unknown
  key?: string
}

const ROWS = 1000
/** Langfuse Cloud's responses end at 5 MB. */
const ROWS_WITH_TEXT = 50

/** Newest first. `fields` names the API's field groups. */
export async function* listObservations(
  langfuse: Langfuse,
  conditions: Condition[],
  fields: string[],
): AsyncGenerator<Observation> {
  const query = {
    filter: JSON.stringify(conditions),
    fields: fields.join(),
    limit: fields.includes('io') ? ROWS_WITH_TEXT : ROWS,
  }
  try {
    yield* followCursor((cursor) =>
      langfuse.call((api, options) => api.observations.getMany({ ...query, cursor }, options)),
    )
  } catch (error) {
    if (![404, 501].includes(statusOf(error) ?? 0)) throw error
    throw new SetupError(`${langfuse.baseUrl} has no v2 observations API. Traces need Langfuse Cloud or server 4.`)
  }
}

export async function* followCursor<Row>(
  readPage: (cursor: string | undefined) => Promise<{ data: Row[]; meta: { cursor?: string | null } }>,
): AsyncGenerator<Row> {
  let cursor: string | undefined
  do {
    const { data, meta } = await readPage(cursor)
    if (!Array.isArray(data))
      throw new SetupError('The server did not answer as Langfuse does. Check LANGFUSE_BASE_URL.')
    yield* data
    cursor = meta.cursor ?? undefined
  } while (cursor)
}
