import type { AreaPlan } from '../core/area.js'
import type { Origin } from '../core/case.js'
import type { Halt } from '../scope/halt.js'
import type { PairedChange } from '../stats/paired.js'
import type { ErrorAnalysis } from './analysis/index.js'
import type { Comparison } from './comparison/compare.js'
import type { AreaCosts } from './costs/index.js'

export const SUMMARY_VERSION = 1

/** `summary.json`. The terminal, Markdown, HTML and Langfuse all render this. */
export interface Summary {
  version: number
  status: 'pass' | 'fail' | 'partial'
  runId: string
  /** ISO 8601. */
  startedAt: string
  durationMs: number
  confidence: number
  seed: number
  /** No filter, shard, crash or halt left a case out. An area may still have stopped early. */
  complete: boolean
  metrics: MetricSummary[]
  areas: AreaSummary[]
  /** What fails the build apart from the metrics' verdicts. */
  problems: Problem[]
  warnings: string[]
  /** Eval files that a file filter left out, or that a cancelled run never reached. */
  filesNotRun: string[]
  /** In watch mode, the areas whose results are from an earlier run. */
  notRerun?: string[]
  /** The Vitest config, when a command must name it. */
  configFile?: string
  shard?: { index: number; count: number }
  halt?: Halt
  /** The comparison with `baseline.json`. */
  baseline?: Comparison
  /** In watch mode, the comparison with the run before. */
  previous?: Comparison
  /** Where the run was published. */
  links?: { label: string; url: string }[]
}

export interface Problem {
  message: string
  /** The eval file at fault, from the project root. */
  file?: string
  /** Vitest has already failed a test or a file for it. */
  isVitestFailure?: boolean
}

export interface AreaSummary extends AreaPlan {
  /** `stopped`: decided early by `stopEarly`. `partial`: some cases did not run. */
  state: 'complete' | 'stopped' | 'partial' | 'not_run'
  casesRun: number
  /** Replies taken from an earlier run. */
  reused: number
  /** Cases flagged as having a stale reference. */
  staleReferences: string[]
  costs: AreaCosts
  analysis?: ErrorAnalysis
  variantResults?: VariantResult[]
}

/** The mean and its bounds are `null` when no case counts. */
export interface Estimate {
  /** Units, not cases. */
  n: number
  mean: number | null
  lower: number | null
  upper: number | null
}

export type GateVerdict = 'pass' | 'inconclusive' | 'fail' | 'tracked' | 'partial'

export interface MetricSummary extends Estimate {
  area: string
  metric: string
  threshold: number | null
  verdict: GateVerdict
  /** Why it did not pass, and what to do. */
  explanation?: string
  /** The cases that count. */
  cases: number
  /** The mean over cases, where groups make it differ from the mean over units. */
  caseMean?: number
  /** These four count agent calls, so each repeat counts. */
  agentErrors: number
  judgeErrors: number
  missing: number
  exempt: number
  worst: WorstCase[]
  slices: Slice[]
  /** Calls by expected label, then by the label that came. */
  confusion?: Record<string, Record<string, number>>
  /** With `repeats`: the share of cases that pass every time, and the ids of those that pass only sometimes. */
  consistency?: { passEveryRepeat: number; flaky: string[] }
  change?: PairedChange
}

export interface WorstCase {
  id: string
  value: number
  /** Its score in the baseline, when that was higher. */
  before?: number
  reason: string
  preview?: string
  origin?: Origin
}

export interface Slice extends Estimate {
  by: 'tag' | 'category' | 'verdict'
  name: string
}

export interface VariantResult {
  name: string
  metrics: VariantMetric[]
  costs: AreaCosts
}

export interface VariantMetric extends Estimate {
  metric: string
  errors: number
  /** The paired difference from the first variant. */
  change?: PairedChange
}
