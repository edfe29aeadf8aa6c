import { mkdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { threadId } from 'node:worker_threads'
import { digest } from '../core/digest.js'
import { now } from './clock.js'
import { isAbandoned, startHeartbeat } from './heartbeat.js'

/** What the workers of a run know about one endpoint. */
export interface Notice {
  /** It has kept up so far, so every worker may use it at once. */
  open?: boolean
  /** Epoch milliseconds before which nothing may be sent. */
  resumeAt?: number
  /** The throttled limit. */
  limit?: number
  /** The width of a server that queues. */
  slots?: number
}

/**
 * Shares an endpoint between workers through two files. Until it has proved roomy, and whenever it throttles or
 * queues, only the worker that holds the lease sends to it, so that worker's limit is the limit of the whole run.
 */
export class Noticeboard {
  readonly #noticeFile: string
  readonly #leaseFile: string
  #stopHeartbeat: (() => void) | undefined

  constructor(runDir: string, endpoint: string) {
    mkdirSync(runDir, { recursive: true })
    this.#noticeFile = join(runDir, `endpoint-${digest(endpoint)}.json`)
    this.#leaseFile = `${this.#noticeFile}.lease`
  }

  get holdsLease(): boolean {
    return this.#stopHeartbeat !== undefined
  }

  read(): Notice {
    return quietly(() => JSON.parse(readFileSync(this.#noticeFile, 'utf8')) as Notice) ?? {}
  }

  post(changes: Notice): void {
    const current = this.read()
    const resumeAt = Math.max(current.resumeAt ?? 0, changes.resumeAt ?? 0)
    const draft = `${this.#noticeFile}.${process.pid}-${threadId}`
    quietly(() => {
      writeFileSync(draft, JSON.stringify({ ...current, ...changes, resumeAt }))
      renameSync(draft, this.#noticeFile)
    })
  }

  takeLease(): boolean {
    if (this.holdsLease) return true
    const touchedAt = statSync(this.#leaseFile, { throwIfNoEntry: false })?.mtimeMs
    if (touchedAt !== undefined && !isAbandoned(touchedAt)) return false
    try {
      writeFileSync(this.#leaseFile, '', { flag: touchedAt === undefined ? 'wx' : 'w' })
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false
    }
    this.#stopHeartbeat = startHeartbeat(() => utimesSync(this.#leaseFile, now() / 1000, now() / 1000))
    return true
  }

  releaseLease(): void {
    if (!this.#stopHeartbeat) return
    this.#stopHeartbeat()
    this.#stopHeartbeat = undefined
    quietly(() => rmSync(this.#leaseFile, { force: true }))
  }
}

/** The board only paces requests, so a file that is missing or locked must not cost a case. */
function quietly<Result>(action: () => Result): Result | undefined {
  try {
    return action()
  } catch {
    return undefined
  }
}
