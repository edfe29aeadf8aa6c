import type { RunnerTestFile } from 'vitest'
import type {
  Reporter,
  SerializedError,
  TestModule,
  TestProject,
  TestRunEndReason,
  TestSpecification,
  Vitest,
} from 'vitest/node'
import { unique } from '../core/collections.js'
import { SetupError } from '../core/errors.js'
import { terminalReport } from '../report/gate-report.js'
import { renderTerminal } from '../report/terminal.js'
import { metaOf } from '../runner/channel.js'
import { latestDir, repliesDir } from '../runs/layout.js'
import { summarise } from '../summary/summarise.js'
import type { Problem } from '../summary/summary.js'
import { isCi } from './environment.js'
import { buildFailures, failFiles } from './fail-file.js'
import { filesOfOtherProjects, suiteFiles } from './filters.js'
import { gatherFindings, isEvalFile, neverStarted } from './findings.js'
import type { PluginOptions } from './options.js'
import { print, printClosing, quietCaseLines, usesReporter } from './output.js'
import { Progress } from './progress.js'
import { publish } from './publish.js'
import { RunFolder } from './run-folder.js'
import { saveRun } from './save.js'
import { mergeShards, noteShard } from './shards.js'
import { OutdatedFiles, PreviousScores } from './watch.js'

/** Vitest's own task behind a reported module. Its type is internal, its shape is not. */
const taskOf = (reported: TestModule): RunnerTestFile => (reported as unknown as { task: RunnerTestFile }).task

/** The gate: one for each Vitest process, over all projects that carry the plugin. */
export class GateReporter implements Reporter {
  readonly #vitest: Vitest
  readonly #options: PluginOptions
  readonly #folder: RunFolder
  readonly #projects = new Map<TestProject, PluginOptions>()
  readonly #previous = new PreviousScores()
  readonly #outdated: OutdatedFiles | undefined
  /** During a merge, each shard's copy of each file. */
  readonly #blobFiles: RunnerTestFile[] = []
  #suitePaths: string[] = []
  #leftOutPaths: string[] = []
  #progress: Progress | undefined
  #startedAt = Date.now()

  constructor(vitest: Vitest, options: PluginOptions) {
    this.#vitest = vitest
    this.#options = options
    this.#folder = new RunFolder(vitest, options)
    this.#outdated = vitest.config.watch ? new OutdatedFiles(vitest) : undefined
  }

  addProject(project: TestProject, options: PluginOptions): void {
    for (const option of ['confidence', 'reportsDir', 'langfuse'] as const) {
      if (options[option] !== this.#options[option]) {
        throw new SetupError(`All projects share one gate, so give each evalbound() the same "${option}".`)
      }
    }
    this.#projects.set(project, options)
    this.#provideSettings(project, options)
  }

  #provideSettings(project: TestProject, options: PluginOptions): void {
    project.provide('evalbound', {
      ...this.#folder.settings,
      prices: options.prices,
      projectRoot: project.config.root,
      repliesDir: repliesDir(this.#folder.reportsDir),
      stamp: this.#folder.stamp,
      isSeedGiven: this.#folder.isSeedGiven,
      maxConcurrency: project.config.maxConcurrency,
      recordsInMeta: usesReporter(this.#vitest, 'blob'),
    })
  }

  covers(project: TestProject): boolean {
    return this.#projects.has(project)
  }

  async onTestRunStart(files: readonly TestSpecification[]): Promise<void> {
    this.#startedAt = Date.now()
    this.#outdated?.mark(files)
    this.#folder.open(files.filter(({ project }) => this.covers(project)))
    for (const [project, options] of this.#projects) this.#provideSettings(project, options)
    this.#progress = new Progress((line) => print(this.#vitest, line))
    this.#suitePaths = await suiteFiles(this.#vitest, [...this.#projects.keys()])
    this.#leftOutPaths = await filesOfOtherProjects(this.#vitest, this.#suitePaths)
  }

  onTestModuleCollected(module: TestModule): void {
    if (!this.covers(module.project)) return
    if (this.#vitest.config.mergeReports) this.#blobFiles.push(taskOf(module))
    if (!metaOf(taskOf(module)).evalFile) return
    this.#progress?.follow(taskOf(module))
    quietCaseLines(this.#vitest)
  }

  async onTestRunEnd(
    modules: readonly TestModule[],
    unhandledErrors: readonly SerializedError[],
    reason: TestRunEndReason,
  ): Promise<void> {
    this.#progress?.stop()
    const { watch, mergeReports } = this.#vitest.config
    const { settings, reportsDir } = this.#folder
    const mergeProblems = mergeReports ? this.#merge(modules as TestModule[]) : []
    const justRun = this.#evalFilesOf(modules)
    if (justRun.length === 0) return this.#endWithNoGate(modules)

    const hasRun = (file: RunnerTestFile): boolean => !neverStarted(file) && !this.#outdated?.has(file)
    this.#folder.noteCrashes(justRun.filter(hasRun))
    const found = gatherFindings(
      {
        startedAt: this.#startedAt,
        files: this.#evalFilesOf(this.#vitest.state.getTestModules()).filter(hasRun),
        cancelledFiles: justRun.filter((file) => !hasRun(file)),
        suitePaths: this.#suitePaths,
        leftOutPaths: this.#leftOutPaths,
        unhandledErrors,
        mergeProblems,
      },
      this.#folder,
    )
    const summary = summarise(found, settings)
    const failures = buildFailures(summary)
    if (failures.length > 0) process.exitCode = 1
    failFiles(justRun, failures, settings.root)
    if (settings.shard) noteShard(justRun, summary.halt, settings.root)
    if (watch) Object.assign(summary, this.#previous.advance(summary, found.areas, justRun))

    // The other reporters have their turn now, so that the table comes last.
    await Promise.resolve()
    print(this.#vitest, renderTerminal(terminalReport(summary)))
    saveRun(this.#folder, summary, found.areas, Boolean(mergeReports))
    printClosing(this.#vitest, summary, latestDir(reportsDir))
    this.#folder.close()
    if (this.#folder.publishes && reason !== 'interrupted') publish(this.#vitest, this.#folder, summary)
  }

  /** That is as it should be after a filter. In a whole run it means that `include` has missed the evals. */
  #endWithNoGate(modules: readonly TestModule[]): void {
    this.#folder.close()
    const ran = new Set(modules.map(({ moduleId }) => moduleId))
    const isWhole = this.#vitest.config.project.length === 0 && this.#suitePaths.every((path) => ran.has(path))
    if (!isWhole) return
    const message = `No gate ran: no file that \`include\` matches calls evalCases. Add your eval files to it, as in include: ['evals/**/*.eval.ts'].`
    if (isCi()) {
      process.exitCode = 1
      failFiles(modules.slice(0, 1).map(taskOf), [{ message }], this.#folder.settings.root)
    }
    print(this.#vitest, renderTerminal([{ kind: 'heading', text: `evalbound: ${message}`, tone: 'warn' }]))
  }

  #evalFilesOf(modules: readonly TestModule[]): RunnerTestFile[] {
    return modules
      .filter(({ project }) => this.covers(project))
      .map(taskOf)
      .filter(isEvalFile)
  }

  /** `modules` is the list that the other reporters get next, with each file once for every shard. */
  #merge(modules: TestModule[]): Problem[] {
    modules.splice(0, modules.length, ...unique(modules))
    return mergeShards(this.#blobFiles).flatMap(({ file, fault }) => {
      const path = metaOf(file).evalFile?.areas[0]?.file
      return fault ? { message: `${path ?? file.name}: ${fault}`, file: path } : []
    })
  }
}
