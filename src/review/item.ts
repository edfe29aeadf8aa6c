import type { Origin } from '../core/case.js'
import type { StaleReference } from '../core/record.js'
import type { Entry } from '../datasets/dataset.js'

export interface DraftItem {
  kind: 'draft'
  id: string
  area?: string
  /** The file that holds the draft, from the project root. */
  file: string
  entry: Entry
}

export interface FlagItem {
  kind: 'stale reference'
  id: string
  area: string
  origin?: Origin
  /** Of the case as it ran. */
  fingerprint: string
  input: unknown
  flag: StaleReference
  /** What accepting writes: the agent's answer, unless it has been edited. */
  proposal: string
}

/** One thing for a person to decide. */
export type ReviewItem = DraftItem | FlagItem

export const isDraft = (item: ReviewItem): item is DraftItem => item.kind === 'draft'
export const isFlag = (item: ReviewItem): item is FlagItem => item.kind === 'stale reference'
