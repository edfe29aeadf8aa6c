import { appendFileSync, closeSync, mkdirSync, openSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setImmediate } from 'node:timers'
import type { AreaPlan } from '../core/area.js'
import { digest } from '../core/digest.js'
import type { CaseRecord } from '../core/record.js'
import { redact } from '../requests/secrets.js'
import { journalDir } from './run-dir.js'

const MAX_UNWRITTEN = 64 * 1024

export function journalFile(runDir: string, project: string, { name, file }: AreaPlan): string {
  const readable = name.replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 40)
  return join(journalDir(runDir), `${readable}-${digest([project, file, name], 8)}.jsonl`)
}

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
      this.#file = openSync(this.#path, 'w')
    }
    appendFileSync(this.#file, this.#unwritten)
    this.#unwritten = ''
  }
}
