import { constants, copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { writeFileAtomic } from '../core/files.js'
import type { RunSettings } from '../core/settings.js'
import { casesFile, lastCompleteDir, latestDir, summaryFile, unfinishedDir } from './layout.js'
import { readSummary } from './saved-run.js'

/** A run whose replies can be used again. */
export interface EarlierRun {
  startedAt: number
  seed: number
  /** Later files override earlier ones. */
  files: string[]
  /** It set out to run every case, so replies from before it belong to an older agent. */
  coversSuite: boolean
}

const IGNORED = ['.cache/', 'latest/', 'last-complete/', 'unfinished/']

export const journalDir = (runDir: string): string => join(runDir, 'cases')
const carriedDir = (runDir: string): string => join(runDir, 'carried')
const infoFile = (runDir: string): string => join(runDir, 'run.json')

export function newRunDir(reportsDir: string, startedAt: number): string {
  return join(unfinishedDir(reportsDir), `${startedAt}-${process.pid}`)
}

/** Copies the earlier runs' records in, so that a resumed run that is cut short again still has them all. */
export function openRunDir(reportsDir: string, { runDir, startedAt, seed }: RunSettings, earlier: EarlierRun[]): void {
  mkdirSync(carriedDir(runDir), { recursive: true })
  for (const [index, file] of earlier.flatMap(({ files }) => files).entries()) {
    const copy = join(carriedDir(runDir), `${String(index).padStart(6, '0')}.jsonl`)
    copyFileSync(file, copy, constants.COPYFILE_FICLONE)
  }
  writeFileAtomic(infoFile(runDir), JSON.stringify({ startedAt, seed, pid: process.pid }))
  keepRunsOutOfGit(reportsDir)
}

/** Replies and judge caches hold customers' words: only the baseline is meant for git. */
export function keepRunsOutOfGit(reportsDir: string): void {
  const ignoreFile = join(reportsDir, '.gitignore')
  if (!existsSync(ignoreFile)) writeFileAtomic(ignoreFile, `${IGNORED.join('\n')}\n`)
}

export function carriedFiles(runDir: string): string[] {
  return entriesOf(carriedDir(runDir))
}

/** The last run of the whole suite, finished or not, and the filtered runs since, oldest first. */
export function earlierRuns(reportsDir: string): EarlierRun[] {
  const unfinished = runDirs(reportsDir).map((dir): EarlierRun => {
    const files = [...carriedFiles(dir), ...entriesOf(journalDir(dir))]
    return { ...readInfo(dir), files, coversSuite: true }
  })
  const saved = [lastCompleteDir(reportsDir), latestDir(reportsDir)]
    .filter((dir) => existsSync(summaryFile(dir)))
    .map((dir): EarlierRun => {
      const { startedAt, seed, complete } = readSummary(dir)
      return { startedAt: Date.parse(startedAt), seed, files: [casesFile(dir)], coversSuite: complete }
    })
  const runs = [...unfinished.filter(({ files }) => files.length > 0), ...saved].sort(
    (a, b) => a.startedAt - b.startedAt,
  )
  const start = runs.findLastIndex(({ coversSuite }) => coversSuite)
  return runs.slice(Math.max(start, 0))
}

/** A complete run supersedes those that were cut short. */
export function removeAbandonedRuns(reportsDir: string): void {
  for (const dir of runDirs(reportsDir)) {
    if (!isAlive(readInfo(dir).pid)) rmSync(dir, { recursive: true, force: true })
  }
}

function runDirs(reportsDir: string): string[] {
  return entriesOf(unfinishedDir(reportsDir)).filter((dir) => existsSync(infoFile(dir)))
}

function readInfo(runDir: string): { startedAt: number; seed: number; pid: number } {
  return JSON.parse(readFileSync(infoFile(runDir), 'utf8'))
}

function entriesOf(dir: string): string[] {
  const names = existsSync(dir) ? readdirSync(dir).sort() : []
  return names.map((name) => join(dir, name))
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}
