import pLimit from 'p-limit'
import { InputError, messageOf } from '../../core/errors.js'
import { readDataset } from '../../datasets/dataset.js'
import { quoted } from '../../datasets/values.js'
import { type Langfuse, statusOf } from '../client.js'
import { itemIdOf, MAX_CASE_ID_LENGTH, toItem, toRow } from '../datasets/items.js'
import { datasetLabel } from '../datasets/label.js'
import { checkedRows, type Item, readSnapshot, type Snapshot } from '../datasets/snapshot.js'
import { compare, type Difference, hashOf, normalised, type SyncOptions } from './compare.js'
import { describeSync, type SyncOutcome, toCopy } from './report.js'
import { SyncState } from './state.js'

const CONCURRENCY = 8
/** The server's objections to one item, which say nothing about the next. */
const REFUSALS = [400, 409, 413, 422]

/** Copies the fixture's changes to the dataset, which is created if need be. */
export async function push(langfuse: Langfuse, options: SyncOptions): Promise<SyncOutcome> {
  const { file } = options
  const entries = readDataset(file, process.cwd())
  if (entries.every((entry) => entry.case.draft)) throw new InputError(`${file} has no cases to push.`)
  const long = entries.find(({ id }) => id.length > MAX_CASE_ID_LENGTH)
  if (long) {
    throw new InputError(
      `${file}:${long.origin?.line}: the id ${quoted(long.id)} is over ${MAX_CASE_ID_LENGTH} characters.`,
    )
  }

  const state = new SyncState(file)
  const dataset = options.dataset ?? state.defaultDataset()
  const snapshot = await readSnapshot(langfuse, dataset)
  const synced = state.of(snapshot?.datasetId)
  const items = snapshot ? checkedRows(snapshot, datasetLabel(dataset, undefined)) : new Map()
  const differences = compare(new Map(entries.map((entry) => [entry.id, entry])), items, synced)
  if (snapshot) await markArchived(langfuse, snapshot, differences)
  const wanted = toCopy(differences, 'push', options)
  if (options.dryRun) return describeSync('push', options, { dataset, differences, copied: wanted })

  const datasetId =
    snapshot?.datasetId ?? (await langfuse.call((api, request) => api.datasets.create({ name: dataset }, request))).id
  const faults: string[] = []
  const done = new Set<Difference>()
  let outage: unknown
  await pLimit(CONCURRENCY).map(wanted, async (difference) => {
    if (outage) return
    const { id, local } = difference
    try {
      const saved = await send(langfuse, dataset, snapshot?.items.get(id)?.id ?? itemIdOf(datasetId, id), difference)
      const sent = hashOf(local)
      const stored = sent && hashOf(normalised({ input: '', ...toRow(saved) }))
      if (stored !== sent) faults.push(`Altered: Langfuse did not store ${id} as sent. It drops control characters.`)
      synced.set(id, [sent, stored])
      done.add(difference)
    } catch (error) {
      if (REFUSALS.includes(statusOf(error) ?? 0)) faults.push(`Refused: ${id}. ${messageOf(error)}`)
      else outage ??= error
    }
  })
  state.save(datasetId, dataset, synced)
  faults.sort()
  if (outage) faults.push(`${messageOf(outage)} Push again to send the other ${wanted.length - done.size}.`)
  const copied = wanted.filter((difference) => done.has(difference))
  return describeSync('push', options, { dataset, differences, copied, faults })
}

/** Archived items are not listed, so a case that looks new may be one that somebody archived. That is a conflict. */
async function markArchived(langfuse: Langfuse, { datasetId }: Snapshot, differences: Difference[]): Promise<void> {
  const unheardOf = differences.filter(({ remote, wasSynced }) => !remote && !wasSynced)
  await pLimit(CONCURRENCY).map(unheardOf, async (difference) => {
    const item = await langfuse.find((api, options) =>
      api.datasetItems.get(itemIdOf(datasetId, difference.id), options),
    )
    if (item?.status === 'ARCHIVED') difference.changedIn = 'both'
  })
}

function send(langfuse: Langfuse, datasetName: string, id: string, difference: Difference): Promise<Item> {
  const { local, wasSynced, changedIn } = difference
  const content = local && toItem(local)
  // A field that is left out or null keeps its old value, so a blank must be written over it.
  const blank = wasSynced || changedIn === 'both' ? '' : undefined
  const change = content
    ? ({ ...content, expectedOutput: content.expectedOutput ?? blank, status: 'ACTIVE' } as const)
    : ({ status: 'ARCHIVED' } as const)
  return langfuse.call((api, options) => api.datasetItems.create({ datasetName, id, ...change }, options))
}
