import { resolve } from 'node:path'
import type { DatasetInfo } from '../../core/area.js'
import { digest } from '../../core/digest.js'
import type { Langfuse } from '../client.js'
import { itemIdOf } from '../datasets/items.js'
import { parseDatasetLabel } from '../datasets/label.js'
import { readSnapshot } from '../datasets/snapshot.js'
import { SyncState } from '../sync/state.js'

export interface LinkedDataset {
  id: string
  version?: string
  itemId(caseId: string): string
}

/**
 * The Langfuse dataset that an area read, or that its fixture is synced with; else local ids. A saved run knows only
 * case ids, so the dataset is read to learn which items they are.
 */
export async function linkDataset(langfuse: Langfuse, info: DatasetInfo, root: string): Promise<LinkedDataset> {
  const label = parseDatasetLabel(info.name)
  const synced = info.file === undefined ? [] : new SyncState(resolve(root, info.file)).datasets
  const candidates: { id?: string; name: string; version?: string }[] = label
    ? [{ ...label, id: info.remoteId }]
    : synced
  for (const { id, name, version } of candidates) {
    const snapshot = await readSnapshot(langfuse, name, version)
    if (id === undefined || snapshot?.datasetId !== id) continue
    return { id, version, itemId: (caseId) => snapshot.items.get(caseId)?.id ?? itemIdOf(id, caseId) }
  }
  const id = info.remoteId ?? `local-${digest(info.name)}`
  return { id, itemId: (caseId) => itemIdOf(id, caseId) }
}
