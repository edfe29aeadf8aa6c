import { existsSync } from 'node:fs'
import { unique } from '../../core/collections.js'
import { digest } from '../../core/digest.js'
import { awaitsReview, type Entry, readDataset } from '../../datasets/dataset.js'
import { fieldName } from '../../datasets/field-names.js'
import { toCase } from '../../datasets/to-case.js'
import type { Fields } from '../../datasets/values.js'
import type { Hashes } from './state.js'

export interface SyncOptions {
  /** The fixture's path. */
  file: string
  /** By default the one that the fixture was last synced with, else the file's name. */
  dataset?: string
  dryRun?: boolean
  /** Settles conflicts in favour of the side that is being copied. */
  force?: boolean
}

/** A case that is not the same on both sides. */
export interface Difference {
  id: string
  /** Who changed it since the last sync. */
  changedIn: 'fixture' | 'langfuse' | 'both'
  /** With no earlier sync, any difference counts as a change on both sides. */
  wasSynced: boolean
  local?: Fields
  remote?: Fields
}

export function readFixture(file: string): Map<string, Entry> {
  return new Map(existsSync(file) ? readDataset(file, process.cwd()).map((entry) => [entry.id, entry]) : [])
}

/** The case's fields under their own names, and the row's extra fields. A draft is no case yet. */
export function contentOf(entry: Entry | undefined): Fields | undefined {
  return entry && !entry.case.draft ? normalised(entry.row) : undefined
}

export function normalised(row: Fields): Fields {
  const { id, draft, ...fields } = toCase(row)
  const extras = Object.entries(row).filter(([key, value]) => value !== undefined && !fieldName(key))
  return { ...fields, ...Object.fromEntries(extras) }
}

export function hashOf(content: Fields | undefined): string | null {
  return content ? digest(content) : null
}

/** Three-way. Cases found equal are noted in `synced`, whoever made them so. */
export function compare(
  fixture: Map<string, Entry>,
  items: Map<string, Fields>,
  synced: Map<string, Hashes>,
): Difference[] {
  return unique([...fixture.keys(), ...items.keys(), ...synced.keys()]).flatMap((id): Difference[] => {
    const [entry, item] = [fixture.get(id), items.get(id)]
    const [local, remote] = [contentOf(entry), item && normalised(item)]
    const now: Hashes = [hashOf(local), hashOf(remote)]
    if (now[0] === now[1]) {
      if (local || synced.has(id)) synced.set(id, now)
      return []
    }
    const [localBefore = null, remoteBefore = null] = synced.get(id) ?? []
    const isUnsyncedDraft = entry !== undefined && awaitsReview(entry) && localBefore === null
    const [here, there] = [now[0] !== localBefore || isUnsyncedDraft, now[1] !== remoteBefore]
    if (!here && !there) return []
    return [
      {
        id,
        changedIn: here && there ? 'both' : here ? 'fixture' : 'langfuse',
        wasSynced: synced.has(id),
        local,
        remote,
      },
    ]
  })
}
