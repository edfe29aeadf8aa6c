import { appendFileSync, closeSync, mkdirSync, openSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { AreaPlan } from '../core/area.js'
import { digest } from '../core/digest.js'
import type { CaseRecord } from '../core/record.js'
import { redact } from '../requests/secrets.js'
import { journalDir } from './run-dir.js'

export function journalFile(runDir: string, project: string, { name, file }: AreaPlan): string {
  const readable = name.replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 40)
  return join(journalDir(runDir), `${readable}-${digest([project, file, name], 8)}.jsonl`)
}

/** Puts each record of one area on disk as soon as it exists, so that a kill loses none and memory holds none. */
export class Journal {
  readonly #path: string
  #file: number | undefined

  constructor(path: string) {
    this.#path = path
  }

  /** Returns the record as it was saved, that is, without credentials. */
  append(record: CaseRecord): CaseRecord {
    if (this.#file === undefined) {
      mkdirSync(dirname(this.#path), { recursive: true })
      this.#file = openSync(this.#path, 'w')
    }
    const line = JSON.stringify(record)
    const safeLine = redact(line)
    appendFileSync(this.#file, `${safeLine}\n`)
    return safeLine === line ? record : JSON.parse(safeLine)
  }

  close(): void {
    if (this.#file !== undefined) closeSync(this.#file)
    this.#file = undefined
  }
}
