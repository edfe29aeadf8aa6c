import { normalize, sep } from 'node:path'
import type { RunnerTestFile } from 'vitest'
import type { Vitest } from 'vitest/node'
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
