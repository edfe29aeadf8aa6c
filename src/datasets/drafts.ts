import { existsSync } from 'node:fs'
import type { Draft } from '../core/case.js'
import { readDataset } from './dataset.js'
import { editCases } from './edit.js'

export const DRAFTS_FILE = 'fixtures/drafts.jsonl'

/** Adds the drafts whose ids the file lacks. Reviewed drafts stay in the file, so none of them comes back. */
export function addDrafts(file: string, drafts: readonly Draft[]): { added: number; known: number } {
  const root = process.cwd()
  const ids = new Set(existsSync(file) ? readDataset(file, root).map(({ id }) => id) : [])
  const fresh = drafts.filter(({ id }) => !ids.has(id) && ids.add(id))
  editCases(file, root, { add: fresh })
  return { added: fresh.length, known: drafts.length - fresh.length }
}
