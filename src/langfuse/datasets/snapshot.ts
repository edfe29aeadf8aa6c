import { setTimeout as sleep } from 'node:timers/promises'
import { InputError, SetupError } from '../../core/errors.js'
import { Problems } from '../../datasets/problems.js'
import { toCase } from '../../datasets/to-case.js'
import { type Fields, quoted } from '../../datasets/values.js'
import type { Api, Langfuse } from '../client.js'
import { caseIdOf, toRow } from './items.js'
import { datasetLabel } from './label.js'

/** `version` is missing from the SDK's type, and from older servers' answers. */
export type Item = Awaited<ReturnType<Api['datasetItems']['get']>> & { version?: string }

export interface Snapshot {
  datasetId: string
  /** The active items by case id, in the order of those ids. */
  items: Map<string, Item>
}

const PAGE_SIZE = 100
const READS = 3
/** The `Date` header counts whole seconds. */
const CLOCK_STEP_MS = 1000

/** A dataset as rows for the loader. */
export async function readDatasetRows(
  langfuse: Langfuse,
  name: string,
  version?: string,
): Promise<{ rows: Fields[]; remoteId: string }> {
  const snapshot = await readSnapshot(langfuse, name, version)
  if (!snapshot) throw noSuchDataset(langfuse, name)
  const rows = [...checkedRows(snapshot, datasetLabel(name, version))].map(([id, row]) => ({ ...row, id }))
  return { rows, remoteId: snapshot.datasetId }
}

export function noSuchDataset({ baseUrl }: Langfuse, name: string): InputError {
  return new InputError(`The Langfuse project at ${baseUrl} has no dataset named ${quoted(name)}.`)
}

/** Checked here, where an error can name the item. */
export function checkedRows({ items }: Snapshot, label: string): Map<string, Fields> {
  const problems = new Problems()
  const rows = new Map<string, Fields>()
  for (const [id, item] of items) {
    const row = toRow(item)
    problems.attempt(
      () => `${label}, item ${quoted(item.id)}`,
      () => toCase({ input: null, ...row }),
    )
    rows.set(id, row)
  }
  problems.throwIfAny()
  return rows
}

/** Undefined when there is no such dataset. */
export async function readSnapshot(langfuse: Langfuse, name: string, version?: string): Promise<Snapshot | undefined> {
  const dataset = await langfuse.find((api, options) => api.datasets.get(name, options))
  if (!dataset?.id) {
    await langfuse.projectUrl() // A wrong URL has no dataset either.
    return undefined
  }

  const listed = await listItems(langfuse, name, version)
  if (version && listed.some((item) => Date.parse(item.version ?? item.createdAt) > Date.parse(version))) {
    throw new SetupError(`Langfuse at ${langfuse.baseUrl} keeps no versions of ${quoted(name)}: it gave newer items.`)
  }
  const items = new Map<string, Item>()
  const active = listed.filter(({ status }) => status !== 'ARCHIVED')
  const keyed = active.map((item) => ({ item, id: caseIdOf(dataset.id, item.id) }))
  const ordered = keyed.map((entry) => ({ ...entry, key: sortKey(entry.id) })).sort((a, b) => (a.key < b.key ? -1 : 1))
  for (const { id, item } of ordered) {
    const twin = items.get(id)
    if (twin) {
      const both = `${quoted(twin.id)} and ${quoted(item.id)}`
      throw new InputError(`${datasetLabel(name, version)}: the items ${both} give one case id. Archive one of them.`)
    }
    items.set(id, item)
  }
  return { datasetId: dataset.id, items }
}

/**
 * Recently changed items come first, so an edit between two pages would hide an item. The later pages are therefore
 * pinned to the time of the first, by the server's clock: ours may run behind it and miss a push that just ended.
 */
async function listItems(langfuse: Langfuse, datasetName: string, pinned: string | undefined): Promise<Item[]> {
  let version = pinned
  const readPage = (page: number) =>
    langfuse.call((api, options) =>
      api.datasetItems.list({ datasetName, version, page, limit: PAGE_SIZE }, options).withRawResponse(),
    )
  for (let read = 1; read <= READS; read++) {
    if (read > 1) await sleep(CLOCK_STEP_MS)
    const first = await readPage(1)
    const { totalItems, totalPages } = first.data.meta
    version ??= endOfSecond(first.rawResponse.headers.get('date'))
    const later = await Promise.all(Array.from({ length: totalPages - 1 }, (_, index) => readPage(index + 2)))
    const pages = [first, ...later].map(({ data }) => data)
    const items = pages.flatMap(({ data }) => data)
    const isWhole = items.length === totalItems && new Set(items.map(({ id }) => id)).size === totalItems
    if (isWhole && pages.every(({ meta }) => meta.totalItems === totalItems)) return items
  }
  throw new SetupError(`The Langfuse dataset ${quoted(datasetName)} kept changing while it was read. Try again.`)
}

function endOfSecond(date: string | null): string | undefined {
  const time = Date.parse(date ?? '')
  return Number.isNaN(time) ? undefined : new Date(time + CLOCK_STEP_MS - 1).toISOString()
}

/** Puts c2 before c10, the same in every locale, since shards must agree on the order. */
function sortKey(id: string): string {
  return `${id.replace(/\d+/g, (digits) => digits.padStart(16, '0'))}\0${id}`
}
