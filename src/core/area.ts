import type { CaseResult } from './record.js'

export interface Budgets {
  /** The agent's 95th-percentile latency. */
  p95LatencyMs?: number
  /** The agent's mean cost of a case, in US dollars. */
  costPerCase?: number
}

export interface DatasetInfo {
  /** A path from the project root, or a label for cases that come from elsewhere. */
  name: string
  /** The path from the project root, when the dataset is a file. */
  file?: string
  /** In a dataset that mixes areas, the number of rows under each `area` ("" for rows that have none). */
  rowsByArea?: Record<string, number>
  /** Rows left out because they await review. */
  drafts?: number
  /** The dataset's id in the service that holds it. */
  remoteId?: string
}

/** What one `evalCases` call set out to run. Known at collection, so that a case that never reports is missed. */
export interface AreaPlan {
  name: string
  /** The eval file, from the project root. */
  file: string
  dataset: DatasetInfo
  /** A hash of all case ids and fingerprints, equal in every shard of one run. */
  digest: string
  cases: number
  units: number
  repeats: number
  thresholds: Record<string, number>
  budgets?: Budgets
  /** The first is the gated one. */
  variants?: string[]
  agent?: string
  judge?: string
  /** Present when the area may stop early. */
  stopEarly?: { seed: number }
}

/** An area and everything that its cases reported, all variants and repeats together. */
export interface AreaRun {
  plan: AreaPlan
  results: CaseResult[]
}

/** What loading the eval files gives, with no case run. */
export interface CollectedSuite {
  plans: AreaPlan[]
  errors: string[]
  confidence: number
}

/** The name of an area that runs in more than one Vitest project. */
export function qualifiedName(project: string, area: string): string {
  return `${project}/${area}`
}
