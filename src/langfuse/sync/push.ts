import pLimit from 'p-limit'
import { InputError, messageOf } from '../../core/errors.js'
import { readDataset } from '../../datasets/dataset.js'
import { Problems } from '../../datasets/problems.js'
import { type Langfuse, statusOf } from '../client.js'
import { checkIdLength, itemIdOf, toItem, toRow } from '../datasets/items.js'
import { datasetLabel } from '../datasets/label.js'
import { checkedRows, type Item, readSnapshot } from '../datasets/snapshot.js'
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
  const problems = new Problems()
  for (const { id, origin } of entries)
    problems.attempt(
      () => `${file}:${origin?.line}`,
      () => checkIdLength(id),
    )
  problems.throwIfAny()

  const state = new SyncState(file)
  const name = options.dataset ?? state.defaultDataset()
  const snapshot = await readSnapshot(langfuse, name)
  const synced = state.of(snapshot?.datasetId)
  const items = snapshot ? checkedRows(snapshot, datasetLabel(name, undefined)) : new Map()
  const differences = compare(new Map(entries.map((entry) => [entry.id, entry])), items, synced)
  const wanted = toCopy(differences, 'push', options)
  if (options.dryRun) return describeSync('push', options, { dataset: name, differences, copied: wanted })

  const datasetId =
    snapshot?.datasetId ?? (await langfuse.call((api, request) => api.datasets.create({ name }, request))).id
  const faults = new Map<string, string>()
  const done = new Set<Difference>()
  let outage: unknown
  await pLimit(CONCURRENCY).map(wanted, async (difference) => {
    if (outage) return
    const { id } = difference
    const item = snapshot?.items.get(id)
    try {
      // An archived item is not listed. Unless this fixture knew of it, it stays archived.
      const mayRestore = Boolean(options.force) || synced.has(id)
      const saved = await send(langfuse, name, item ?? { id: itemIdOf(datasetId, id) }, difference, mayRestore)
      if (difference.local && saved.status === 'ARCHIVED') {
        faults.set(
          id,
          `Conflict: ${id} is archived in Langfuse. It took the fixture's text and stays archived; --force restores it.`,
        )
        return
      }
      const sent = hashOf(difference.local)
      const stored = sent && hashOf(normalised({ input: '', ...toRow(saved) }))
      if (stored !== sent) faults.set(id, `Altered: Langfuse did not store ${id} as sent. It drops control characters.`)
      synced.set(id, [sent, stored])
      done.add(difference)
    } catch (error) {
      if (REFUSALS.includes(statusOf(error) ?? 0)) faults.set(id, `Refused: ${id}. ${messageOf(error)}`)
      else outage ??= error
    }
  })
  state.save(datasetId, name, synced)
  const copied = wanted.filter((difference) => done.has(difference))
  const stop = outage ? [`${messageOf(outage)} Push again to send the other ${wanted.length - done.size}.`] : []
  return describeSync('push', options, {
    dataset: name,
    differences,
    copied,
    faults: [...[...faults.values()].sort(), ...stop],
  })
}

function send(
  langfuse: Langfuse,
  datasetName: string,
  { id, expectedOutput: previous }: Partial<Item>,
  { local, remote }: Difference,
  mayRestore: boolean,
): Promise<Item> {
  const content = local && toItem(local)
  // A field that is left out or null keeps its old value, so a blank must be written over it.
  const blank = (remote ? previous != null : mayRestore) ? '' : undefined
  const change = content
    ? {
        ...content,
        expectedOutput: content.expectedOutput ?? blank,
        status: mayRestore ? ('ACTIVE' as const) : undefined,
      }
    : { status: 'ARCHIVED' as const }
  return langfuse.call((api, options) => api.datasetItems.create({ datasetName, id, ...change }, options))
}
