import { closeSync, openSync, readSync } from 'node:fs'
import type { LoadedCase } from '../core/case.js'
import { digest } from '../core/digest.js'
import { readLines } from '../core/files.js'
import type { CaseRecord } from '../core/record.js'
import { redact } from '../requests/secrets.js'

interface Place {
  file: string
  offset: number
  bytes: number
}

/** One area's records from earlier runs. Only their places are held, because traces can be large. */
export class SavedReplies {
  readonly #places = new Map<string, Place>()

  /** A later journal overrides an earlier one. */
  constructor(journals: string[]) {
    for (const file of journals) {
      let offset = 0
      for (const line of readLines(file)) {
        const bytes = Buffer.byteLength(line)
        const record: CaseRecord = JSON.parse(line)
        this.#places.set(keyOf(record, record.variant, record.repeat), { file, offset, bytes })
        offset += bytes + 1
      }
    }
  }

  /** An edit to `expected` keeps the reply, which is the point of re-grading. An edit to the input does not. */
  find(item: LoadedCase, variant: string | undefined, repeat: number): CaseRecord | undefined {
    const { id, input, history } = item
    const place = this.#places.get(keyOf(JSON.parse(redact(JSON.stringify({ id, input, history }))), variant, repeat))
    if (!place) return undefined
    const line = Buffer.allocUnsafe(place.bytes)
    const file = openSync(place.file, 'r')
    readSync(file, line, 0, place.bytes, place.offset)
    closeSync(file)
    return JSON.parse(line.toString())
  }
}

function keyOf(
  { id, input, history }: Pick<CaseRecord, 'id' | 'input' | 'history'>,
  variant: string | undefined,
  repeat: number,
): string {
  return digest([id, input, history, variant, repeat], 24)
}
