import type { CaseRecord } from '../../core/record.js'
import type { Summary } from '../../summary/summary.js'

// What the writer, the page's build and the page itself agree on.

/** Where the summary goes in the built page: before the script, so that the verdict shows while cases still load. */
export const SUMMARY_SLOT = '<!--summary-->'
export const SUMMARY_TYPE = 'application/json'
/** The cases follow the page in data blocks of this type, a record to a line. */
export const CASES_TYPE = 'application/jsonl'

export interface PageSummary extends Summary {
  headline: string
}

export interface PageRecord extends CaseRecord {
  /** It was shortened to keep the page light. `cases.jsonl` has it whole. */
  clipped?: true
}
