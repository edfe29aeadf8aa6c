import type { AreaPlan } from '../core/area.js'
import type { CaseResult } from '../core/record.js'
import type { RunSettings } from '../core/settings.js'
import type { Halt } from '../scope/halt.js'

/** Vitest's cap on concurrent tests in an eval project. More than is needed slows a run, through garbage collection. */
export const CASES_AT_ONCE = 64

/** From the plugin to the workers of one Vitest project. */
export interface WorkerSettings extends RunSettings {
  /** What `from` and `watch` paths start from. It differs from `root` under `test.projects`. */
  projectRoot: string
  repliesDir: string
  /** Names the journals of this run. */
  stamp: string
  /** Else replay and resume keep the order in which the saved replies were drawn. */
  isSeedGiven: boolean
  maxConcurrency: number
  /** A blob will be merged on another machine, so meta must hold whole records rather than results. */
  recordsInMeta: boolean
}

/** From a worker to the reporter, on the eval file. */
export interface FileMeta {
  areas: AreaPlan[]
  /** Where each area's records are, in the order of `areas`. */
  journals: string[]
  /** Absolute paths of the files and folders whose edits re-run this file. */
  watched: string[]
  shard?: RunSettings['shard']
  /** Set by a shard's reporter, for the merge. */
  halt?: Halt
  /** The checkout's git commit. Set by a shard's reporter too. */
  commit?: string
}

/** From a worker to the reporter, on each case's test. */
export interface CaseMeta {
  area: string
  results?: CaseResult[]
  /** The case was not needed: the area was decided on this many units. */
  decidedAt?: number
}

declare module 'vitest' {
  interface ProvidedContext {
    evalbound?: WorkerSettings
  }
}

export function metaOf(task: object | undefined): { evalFile?: FileMeta; evalCase?: CaseMeta } {
  return (task as { meta?: object } | undefined)?.meta ?? {}
}
