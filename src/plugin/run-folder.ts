import { randomInt } from 'node:crypto'
import { existsSync, mkdirSync, rmSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { RunnerTestFile } from 'vitest'
import type { TestSpecification, Vitest } from 'vitest/node'
import { readEnvironment } from '../core/environment.js'
import { messageOf, SetupError } from '../core/errors.js'
import { filesIn } from '../core/files.js'
import { DEFAULT_CONFIDENCE, type RunSettings } from '../core/settings.js'
import { haltIfOverCap } from '../cost/cap.js'
import { pathFromRoot } from '../datasets/dataset.js'
import { forgetSnapshots } from '../langfuse/datasets/once-per-run.js'
import { keepRunsOutOfGit } from '../runs/git-ignore.js'
import { cacheDir, DEFAULT_REPORTS_DIR, repliesDir, runningDir } from '../runs/layout.js'
import { ReplyLog } from '../runs/reply-log.js'
import { isOfLiveRun, runStamp } from '../runs/run-stamp.js'
import { clearHalt } from '../scope/halt.js'
import { readRunModes, readSwitch } from './environment.js'
import type { PluginOptions } from './options.js'

/** The settings and the scratch folder of one Vitest process, which in watch mode spans many runs. */
export class RunFolder {
  readonly reportsDir: string
  readonly settings: RunSettings
  /** The seed came from `EVAL_SEED`. */
  readonly isSeedGiven: boolean
  /** Its runs go to Langfuse. */
  readonly publishes: boolean
  /** Names the files of the current run. */
  stamp = runStamp()
  readonly #vitest: Vitest

  constructor(vitest: Vitest, options: PluginOptions) {
    const { config } = vitest
    const env = readEnvironment(config.root)
    const modes = readRunModes(env)
    const configFile = typeof config.config === 'string' ? pathFromRoot(config.config, config.root) : ''
    this.#vitest = vitest
    this.publishes = readSwitch(env, 'EVAL_LANGFUSE') ?? options.langfuse ?? false
    this.isSeedGiven = modes.seed !== undefined
    this.reportsDir = resolve(config.root, options.reportsDir ?? DEFAULT_REPORTS_DIR)
    if (modes.reuse === 'replay' && !config.mergeReports && !existsSync(repliesDir(this.reportsDir))) {
      throw new SetupError(`EVAL_REPLAY is set, but ${this.reportsDir} holds no replies to replay.`)
    }
    this.settings = {
      ...modes,
      root: config.root,
      configFile: /^vite(st)?\.config\.\w+$/.test(configFile) ? undefined : configFile || undefined,
      runDir: join(runningDir(this.reportsDir), this.stamp),
      cacheDir: cacheDir(this.reportsDir),
      startedAt: Date.now(),
      confidence: options.confidence ?? DEFAULT_CONFIDENCE,
      seed: modes.seed ?? randomInt(1e9),
      shard: config.shard,
    }
  }

  /** Before each run, with the files that it will run. */
  open(files: readonly TestSpecification[]): void {
    const { runDir, reuse } = this.settings
    this.stamp = runStamp()
    try {
      mkdirSync(runDir, { recursive: true })
    } catch (error) {
      throw new SetupError(`evalbound cannot write to its reportsDir, ${this.reportsDir}: ${messageOf(error)}`)
    }
    keepRunsOutOfGit(this.reportsDir)
    clearHalt(runDir)
    // The workers of a cancelled run were ended before they could give their leases back.
    for (const file of filesIn(runDir)) if (file.endsWith('.lease')) rmSync(file, { force: true })
    forgetSnapshots(runDir)
    haltIfOverCap(this.settings)
    for (const { project, moduleId } of reuse ? [] : files.filter((file) => this.#runsWhole(file))) {
      this.#logOf(project.name, moduleId).markFreshStart(this.stamp)
    }
  }

  /** With the eval files that have just run. */
  noteCrashes(files: RunnerTestFile[]): void {
    for (const { projectName = '', filepath, tasks, result } of files) {
      if (tasks.length === 0 && result?.state === 'fail') this.#logOf(projectName, filepath).markFalseStart(this.stamp)
    }
  }

  /** After each run. A watch keeps its folder, which holds what it has spent; the next process removes that. */
  close(): void {
    for (const dir of filesIn(runningDir(this.reportsDir))) {
      const isInUse = dir === this.settings.runDir ? this.#vitest.config.watch : isOfLiveRun(dir)
      if (!isInUse) rmSync(dir, { recursive: true, force: true })
    }
  }

  #logOf(project: string, file: string): ReplyLog {
    return new ReplyLog(repliesDir(this.reportsDir), project, pathFromRoot(file, this.settings.root))
  }

  #runsWhole({ testLines, testNamePattern, testIds }: TestSpecification): boolean {
    const { tagsFilter } = this.#vitest.config
    const pattern = testNamePattern ?? this.#vitest.getGlobalTestNamePattern()
    return !pattern && !testLines?.length && !testIds?.length && !tagsFilter?.length
  }
}
