import { appendFileSync, closeSync, fstatSync, openSync, readSync } from 'node:fs'

const NUMBER_BYTES = Float64Array.BYTES_PER_ELEMENT

/** A file of rows of doubles that every worker appends to. Appends are atomic, so it needs no lock. */
export class SharedLog<Row extends number[]> {
  readonly #path: string
  readonly #width: number
  #bytesRead = 0

  constructor(path: string, width: Row['length']) {
    this.#path = path
    this.#width = width
  }

  append(...row: Row): void {
    appendFileSync(this.#path, new Uint8Array(Float64Array.from(row).buffer))
  }

  /** The rows added since the last call, by any worker. */
  readNew(): Row[] {
    const file = openSync(this.#path, 'a+')
    try {
      const width = this.#width
      const length = Math.floor((fstatSync(file).size - this.#bytesRead) / (width * NUMBER_BYTES))
      const numbers = new Float64Array(length * width)
      this.#bytesRead += readSync(file, numbers, 0, numbers.byteLength, this.#bytesRead)
      return Array.from({ length }, (_, row) => [...numbers.subarray(row * width, (row + 1) * width)] as Row)
    } finally {
      closeSync(file)
    }
  }
}
