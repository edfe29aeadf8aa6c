import { existsSync } from 'node:fs'
import { InputError } from '../core/errors.js'
import { lastCompleteDir, latestDir, summaryFile } from './layout.js'
import { readSummary } from './saved-run.js'

/** The folder of the newest run that left no case out, and a sentence that says which run that is. */
export function findCompleteRun(reportsDir: string): { dir: string; description: string } {
  const latest = readSummary(latestDir(reportsDir))
  if (latest.complete) {
    const dir = latestDir(reportsDir)
    return { dir, description: `Using the latest run (${dir}, started ${latest.startedAt}).` }
  }
  const fault = latest.halt ? 'was halted' : latest.shard ? 'is a single shard' : 'left cases out'
  const dir = lastCompleteDir(reportsDir)
  const earlier = existsSync(summaryFile(dir)) ? readSummary(dir) : undefined
  if (!earlier?.complete) {
    throw new InputError(`The latest run ${fault}, and no complete run is saved. Run all the evals, with no filter.`)
  }
  return {
    dir,
    description: `The latest run ${fault}, so using the last complete one (${dir}, started ${earlier.startedAt}).`,
  }
}
