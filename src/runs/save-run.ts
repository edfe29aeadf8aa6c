import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { readChunks, readLines } from '../core/files.js'
import { casesFile, isOwnFile, lastCompleteDir, latestDir, summaryFile } from './layout.js'

export interface AreaJournal {
  file: string
  /** The area's name in the summary, when it differs from the name in the records. */
  renameTo?: string
}

/** Starts a saved run, out of sight in the run's own folder, with the records of its areas. */
export function stageRun(runDir: string, journals: AreaJournal[]): string {
  const dir = join(runDir, 'report')
  rmSync(dir, { recursive: true, force: true })
  mkdirSync(dir, { recursive: true })
  writeFileSync(casesFile(dir), '')
  for (const { file, renameTo } of journals.filter((journal) => existsSync(journal.file))) {
    for (const piece of renameTo === undefined ? readChunks(file) : renamed(file, renameTo)) {
      appendFileSync(casesFile(dir), piece)
    }
  }
  return dir
}

/** Makes the staged run the latest by renaming, so that a kill never leaves half a report. */
export function promoteRun(stagedDir: string, reportsDir: string, isComplete: boolean): void {
  const [latest, lastComplete] = [latestDir(reportsDir), lastCompleteDir(reportsDir)]
  const discarded = `${stagedDir}-old`
  if (existsSync(latest)) {
    // Other files there, such as a JUnit report that Vitest is still writing, are the user's.
    for (const name of readdirSync(latest)) if (!isOwnFile(name)) renameSync(join(latest, name), join(stagedDir, name))
    // Re-running one case must not cost the scores of the last whole run.
    const keep = !isComplete && holdsCompleteRun(latest)
    rmSync(keep ? lastComplete : discarded, { recursive: true, force: true })
    renameSync(latest, keep ? lastComplete : discarded)
  }
  renameSync(stagedDir, latest)
  for (const dir of isComplete ? [discarded, lastComplete] : [discarded]) rmSync(dir, { recursive: true, force: true })
}

function* renamed(file: string, area: string): Generator<string> {
  for (const line of readLines(file)) yield `${JSON.stringify({ ...JSON.parse(line), area })}\n`
}

function holdsCompleteRun(dir: string): boolean {
  try {
    return JSON.parse(readFileSync(summaryFile(dir), 'utf8')).complete === true
  } catch {
    return false // What cannot be read is not worth keeping.
  }
}
