import { appendFileSync, existsSync, mkdirSync } from 'node:fs'
import { dirname } from 'node:path'
import type { Draft } from '../core/case.js'
import { readRows } from './rows.js'
import { readText } from './text.js'

export const DRAFTS_FILE = 'fixtures/drafts.jsonl'

/** Adds the drafts whose ids the file lacks. Reviewed drafts stay in the file, so none of them comes back. */
export function addDrafts(file: string, drafts: readonly Draft[]): { added: number; known: number } {
  const exists = existsSync(file)
  const ids = new Set(exists ? readRows(file).map(({ value }) => value.id) : [])
  const fresh = drafts.filter(({ id }) => !ids.has(id) && ids.add(id))
  if (fresh.length > 0) {
    mkdirSync(dirname(file), { recursive: true })
    const gap = exists && /[^\n]$/.test(readText(file)) ? '\n' : ''
    appendFileSync(file, gap + fresh.map((draft) => `${JSON.stringify(draft)}\n`).join(''))
  }
  return { added: fresh.length, known: drafts.length - fresh.length }
}
