import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { digest } from '../../core/digest.js'
import { messageOf } from '../../core/errors.js'
import { writeFileAtomic } from '../../core/files.js'
import { currentScope } from '../../scope/scope.js'
import { warnOnce } from './warn.js'

const FOLDER = 'judge-v1'

/** One file for each request, so that workers never contend and a kill loses at most the file being written. */
export class CacheEntry<Value> {
  readonly path: string
  readonly #enabled: boolean

  constructor(request: unknown, enabled: boolean) {
    const key = digest(request, 40)
    const cacheDir = currentScope().run?.cacheDir ?? resolve('reports', '.cache')
    this.path = join(cacheDir, FOLDER, key.slice(0, 2), `${key.slice(2)}.json`)
    this.#enabled = enabled
  }

  /** A damaged file reads as a miss. */
  read(): Partial<Value> | undefined {
    try {
      return this.#enabled ? (JSON.parse(readFileSync(this.path, 'utf8')) ?? undefined) : undefined
    } catch {
      return undefined
    }
  }

  /** A reply that has been paid for is still used when it cannot be saved. */
  write(value: Value): void {
    try {
      if (this.#enabled) writeFileAtomic(this.path, JSON.stringify(value))
    } catch (error) {
      warnOnce('cache', `judge replies are not being cached: ${messageOf(error)}`)
    }
  }
}
