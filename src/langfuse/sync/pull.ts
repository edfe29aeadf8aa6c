import type { Entry } from '../../datasets/dataset.js'
import { editCases } from '../../datasets/edit.js'
import type { Fields } from '../../datasets/values.js'
import type { Langfuse } from '../client.js'
import { datasetLabel } from '../datasets/label.js'
import { checkedRows, noSuchDataset, readSnapshot } from '../datasets/snapshot.js'
import { compare, contentOf, hashOf, normalised, readFixture, type SyncOptions } from './compare.js'
import { describeSync, type SyncOutcome, toCopy } from './report.js'
import { SyncState } from './state.js'

/** How `evalbound review` marks a rejected draft: out of every gate, with nothing lost. */
const RETIRED = { draft: true, reviewed: 'rejected' }

/** Copies the dataset's changes to the fixture, which is created if need be. */
export async function pull(langfuse: Langfuse, options: SyncOptions): Promise<SyncOutcome> {
  const { file } = options
  const state = new SyncState(file)
  const name = options.dataset ?? state.defaultDataset()
  const snapshot = await readSnapshot(langfuse, name)
  if (!snapshot) throw noSuchDataset(langfuse, name)
  const fixture = readFixture(file)
  const synced = state.of(snapshot.datasetId)
  const differences = compare(fixture, checkedRows(snapshot, datasetLabel(name, undefined)), synced)
  const copied = toCopy(differences, 'pull', options)

  if (!options.dryRun) {
    const add: Fields[] = []
    const change = new Map<string, Fields>()
    for (const { id, remote } of copied) {
      const entry = fixture.get(id)
      if (entry) change.set(id, remote ? replacement(entry, remote) : RETIRED)
      else add.push({ id, ...remote })
    }
    editCases(file, process.cwd(), { add, change })
    const written = copied.length > 0 ? readFixture(file) : fixture
    for (const { id, remote } of copied) synced.set(id, [hashOf(contentOf(written.get(id))), hashOf(remote)])
    state.save(snapshot.datasetId, name, synced)
  }
  return describeSync('pull', options, { dataset: name, differences, copied })
}

/** The id is written out, because one that is derived from the input would change with it. */
function replacement({ id, row, case: item }: Entry, remote: Fields): Fields {
  const cleared = [...Object.keys(normalised(row)), ...(item.draft ? ['draft'] : [])].map((key) => [key, undefined])
  return { ...Object.fromEntries(cleared), ...remote, id }
}
