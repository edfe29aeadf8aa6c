import { appendFileSync, closeSync, mkdirSync, openSync } from 'node:fs'
import { dirname } from 'node:path'
import { setImmediate } from 'node:timers'
import type { CaseRecord } from '../core/record.js'
import { redact } from '../requests/secrets.js'

const MAX_UNWRITTEN = 64 * 1024

/** Puts each record of one area on disk as soon as it exists, so that a kill loses none and memory holds none. */
export class Journal {
  readonly #path: string
  #file: number | undefined
  #unwritten = ''

  constructor(path: string) {
    this.#path = path
  }

  /** Returns the record as it was saved, that is, without credentials. */
  append(record: CaseRecord): CaseRecord {
    const line = JSON.stringify(record)
    const safeLine = redact(line)
    // Records that end within one turn of the event loop share a write.
    if (this.#unwritten === '') setImmediate(() => this.#flush())
    this.#unwritten += `${safeLine}\n`
    if (this.#unwritten.length > MAX_UNWRITTEN) this.#flush()
    return safeLine === line ? record : JSON.parse(safeLine)
  }

  close(): void {
    this.#flush()
    if (this.#file !== undefined) closeSync(this.#file)
    this.#file = undefined
  }

  #flush(): void {
    if (this.#unwritten === '') return
    if (this.#file === undefined) {
      mkdirSync(dirname(this.#path), { recursive: true })
      // Opened again when a call that was under way at a cancel ends after its area.
      this.#file = openSync(this.#path, 'a')
    }
    appendFileSync(this.#file, this.#unwritten)
    this.#unwritten = ''
  }
}
