import { normalize, sep } from 'node:path'
import type { RunnerTestFile } from 'vitest'
import type { TestSpecification, Vitest } from 'vitest/node'
import { metaOf } from '../runner/channel.js'
import { type Comparison, compareSheets } from '../summary/comparison/compare.js'
import { type SheetArea, scoreSheet } from '../summary/comparison/score-sheet.js'
import type { Summary } from '../summary/summary.js'
import type { FoundArea } from './read-tasks.js'

/** Vitest sees only imports. This re-runs the eval files that declared a changed file as a dataset or in `watch`. */
export function watchDeclaredFiles(vitest: Vitest): void {
  // Vitest re-runs nothing for a deleted file, which would leave the old table standing.
  vitest.vite.watcher.on('unlink', (path) => {
    if (readersOf(vitest, path).length > 0) vitest.watcher.onFileChange(path)
  })
  vitest.config.watchTriggerPatterns ??= []
  vitest.config.watchTriggerPatterns.push({
    pattern: /./,
    testsToRun(changed: string): string[] | undefined {
      const readers = readersOf(vitest, changed)
      if (readers.length === 0) return undefined
      // A match here replaces Vitest's own search, but another file may import what these ones read.
      const watcher = vitest.watcher as unknown as { handleFileChanged?(file: string): boolean }
      watcher.handleFileChanged?.(changed)
      return readers
    },
  })
}

function readersOf(vitest: Vitest, changed: string): string[] {
  const path = normalize(changed)
  return vitest.state
    .getFiles()
    .filter((file) =>
      metaOf(file).evalFile?.watched.some((watched) => path === watched || path.startsWith(watched + sep)),
    )
    .map(({ filepath }) => filepath)
}

/** Vitest keeps a file's old results when a cancel or a file name filter stops it from running again. */
export class OutdatedFiles {
  readonly #vitest: Vitest
  readonly #affectedPaths = new Set<string>()
  // A file that does run gets a new task.
  readonly #tasks = new WeakSet<RunnerTestFile>()

  constructor(vitest: Vitest) {
    this.#vitest = vitest
    const watcher = vitest.watcher as Vitest['watcher'] & { onWatcherRerun(listener: () => void): void }
    watcher.onWatcherRerun(() => {
      for (const path of watcher.changedTests) this.#affectedPaths.add(path)
    })
  }

  /** Before each run, with the files that it is to run. */
  mark(toRun: readonly TestSpecification[]): void {
    const ids = new Set(toRun.map(({ taskId }) => taskId))
    for (const file of this.#vitest.state.getFiles()) {
      if (ids.has(file.id) || this.#affectedPaths.has(file.filepath)) this.#tasks.add(file)
    }
    this.#affectedPaths.clear()
  }

  has(file: RunnerTestFile): boolean {
    return this.#tasks.has(file)
  }
}

/** Remembers each area's last complete scores, to show what an edit changed. */
export class PreviousScores {
  readonly #areas = new Map<string, SheetArea>()

  /** What a watch adds to the summary of a run in which `rerunFiles` ran. */
  advance(summary: Summary, areas: FoundArea[], rerunFiles: RunnerTestFile[]): Pick<Summary, 'previous' | 'notRerun'> {
    const isRerun = ({ file }: FoundArea): boolean => rerunFiles.includes(file)
    const complete = areas.filter((area, index) => isRerun(area) && summary.areas[index]?.state === 'complete')
    return {
      previous: this.#compareAndRemember(complete, summary.confidence),
      notRerun: areas.filter((area) => !isRerun(area)).map(({ plan }) => plan.name),
    }
  }

  #compareAndRemember(rerun: FoundArea[], confidence: number): Comparison | undefined {
    const now = scoreSheet(rerun)
    const known = now.areas.filter(({ name }) => this.#areas.has(name))
    const before = known.map(({ name }) => this.#areas.get(name) as SheetArea)
    for (const area of now.areas) this.#areas.set(area.name, area)
    return known.length > 0 ? compareSheets({ ...now, areas: before }, { ...now, areas: known }, confidence) : undefined
  }
}
