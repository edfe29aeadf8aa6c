export const DEFAULT_CONFIDENCE = 0.95

/** US dollars: per million tokens for a model, per call for a tool or any other step. */
export type Price = { input: number; output?: number; cachedInput?: number } | { perCall: number }

/** What the plugin tells every worker. Paths are absolute. */
export interface RunSettings {
  root: string
  /** The root of the worker's Vitest project, from which fixture paths are taken. */
  projectRoot?: string
  /** From the root. Left out when Vitest finds it by itself. */
  configFile?: string
  /** Scratch space that the workers of one run, or one watch, share. */
  runDir: string
  /** Kept between runs. */
  cacheDir: string
  /** Epoch milliseconds. */
  startedAt: number
  confidence: number
  seed: number
  shard?: { index: number; count: number }
  /** `replay` never calls the agent; `resume` calls it only for cases with no saved reply. */
  reuse?: 'replay' | 'resume'
  /** Overrides `stopEarly`. */
  runEveryCase?: boolean
  /** US dollars. */
  maxCost?: number
  /** By model or step name. */
  prices?: Record<string, Price>
}
