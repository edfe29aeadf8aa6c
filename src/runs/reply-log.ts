import { existsSync, renameSync, rmSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { digest } from '../core/digest.js'
import { filesIn, writeFileAtomic } from '../core/files.js'
import { isOfLiveRun } from './run-stamp.js'

const FRESH_START = '.fresh'
const FALSE_START = '.crashed'

/**
 * The journals of one eval file, oldest first. They outlive their run, finished or killed, and are what replay and
 * resume read. A run over the whole file marks a fresh start, since the replies before it are an older agent's.
 */
export class ReplyLog {
  readonly #dir: string

  /** `evalFile` is a path from the root. */
  constructor(repliesDir: string, project: string, evalFile: string) {
    this.#dir = join(repliesDir, `${readable(basename(evalFile))}-${digest([project, evalFile], 8)}`)
  }

  markFreshStart(stamp: string): void {
    if (existsSync(this.#dir)) writeFileAtomic(join(this.#dir, stamp + FRESH_START), '')
  }

  /** The file crashed as it loaded. Resume must still start afresh, but the earlier replies remain to be replayed. */
  markFalseStart(stamp: string): void {
    const mark = join(this.#dir, stamp)
    if (existsSync(mark + FRESH_START)) renameSync(mark + FRESH_START, mark + FALSE_START)
  }

  newJournal(area: string, stamp: string, seed: number): string {
    return join(this.#dir, `${stamp}_${seed}_${fileOf(area)}`)
  }

  /** The area's journals since the last fresh start. A later record of a case replaces an earlier one. */
  journals(area: string, reuse: 'replay' | 'resume'): string[] {
    const files = filesIn(this.#dir)
    const start = files.findLastIndex(
      (file) => isFreshStart(file) || (reuse === 'resume' && file.endsWith(FALSE_START)),
    )
    return files.slice(start + 1).filter((file) => file.endsWith(fileOf(area)))
  }
}

/** The seed of the random order in which the replies in an area's journals were drawn. */
export function seedOf([first]: string[]): number | undefined {
  return first === undefined ? undefined : Number(basename(first).split('_')[1])
}

/** Removes what no replay will read again, given a journal that has just been closed. */
export function pruneBefore(journal: string, replacesEveryReply: boolean): void {
  const earlier = filesIn(dirname(journal)).filter((file) => file < journal)
  const start = earlier.findLastIndex(isFreshStart)
  const areaFile = journal.slice(journal.lastIndexOf('_'))
  for (const [index, file] of earlier.entries()) {
    const isSuperseded = index < start || (replacesEveryReply && file.endsWith(areaFile))
    if (isSuperseded && !isOfLiveRun(file)) rmSync(file, { force: true })
  }
}

const isFreshStart = (file: string): boolean => file.endsWith(FRESH_START)
const readable = (name: string): string => name.replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 40)
const fileOf = (area: string): string => `${readable(area)}-${digest(area, 8)}.jsonl`
