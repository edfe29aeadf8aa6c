import { randomInt } from 'node:crypto'
import { rmSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Vitest } from 'vitest/node'
import { readEnvironment } from '../core/environment.js'
import { SetupError } from '../core/errors.js'
import type { RunSettings } from '../core/settings.js'
import { haltIfOverCap } from '../cost/cap.js'
import { pathFromRoot } from '../datasets/dataset.js'
import { forgetSnapshots } from '../langfuse/datasets/once-per-run.js'
import { cacheDir, DEFAULT_REPORTS_DIR } from '../runs/layout.js'
import { type EarlierRun, earlierRuns, newRunDir, openRunDir } from '../runs/run-dir.js'
import { clearHalt } from '../scope/halt.js'
import { readRunModes, readSwitch } from './environment.js'
import { DEFAULT_CONFIDENCE, type PluginOptions } from './options.js'

/** The settings and the scratch folder of one Vitest process, which in watch mode spans many runs. */
export class RunFolder {
  readonly reportsDir: string
  readonly settings: RunSettings
  /** Its runs go to Langfuse. */
  readonly publishes: boolean
  readonly #earlier: EarlierRun[]
  readonly #isWatch: boolean
  /** Everything in the folder is also in the latest report. */
  #isSpent = true
  #isOpen = false

  constructor({ config }: Vitest, options: PluginOptions) {
    const startedAt = Date.now()
    const env = readEnvironment(config.root)
    const modes = readRunModes(env)
    this.publishes = readSwitch(env, 'EVAL_LANGFUSE') ?? options.langfuse ?? false
    const configFile = typeof config.config === 'string' ? pathFromRoot(config.config, config.root) : ''
    this.#isWatch = config.watch
    this.reportsDir = resolve(config.root, options.reportsDir ?? DEFAULT_REPORTS_DIR)
    this.#earlier = modes.reuse && !config.mergeReports ? earlierRuns(this.reportsDir) : []
    if (modes.reuse === 'replay' && !config.mergeReports && this.#earlier.length === 0) {
      throw new SetupError(`EVAL_REPLAY is set, but ${this.reportsDir} holds no run to replay.`)
    }
    this.settings = {
      ...modes,
      root: config.root,
      configFile: /^vite(st)?\.config\.\w+$/.test(configFile) ? undefined : configFile || undefined,
      runDir: newRunDir(this.reportsDir, startedAt),
      cacheDir: cacheDir(this.reportsDir),
      startedAt,
      confidence: options.confidence ?? DEFAULT_CONFIDENCE,
      // Reused replies belong to the random order that they were drawn in.
      seed: modes.seed ?? this.#earlier[0]?.seed ?? randomInt(1e9),
      shard: config.shard,
    }
    if (config.watch) process.once('exit', () => this.#isSpent && this.#remove())
  }

  /** Before each run. */
  prepare(): void {
    const { runDir } = this.settings
    if (!this.#isOpen) openRunDir(this.reportsDir, this.settings, this.#earlier)
    this.#isOpen = true
    this.#isSpent = false
    clearHalt(runDir)
    forgetSnapshots(runDir)
    haltIfOverCap(this.settings)
  }

  /** After each run but one that was cut short, whose folder stays for `EVAL_RESUME`. */
  release(): void {
    this.#isSpent = true
    if (!this.#isWatch) this.#remove()
  }

  #remove(): void {
    rmSync(this.settings.runDir, { recursive: true, force: true })
    this.#isOpen = false
  }
}
