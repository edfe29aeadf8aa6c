export const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value))

/** Fills each request up to a size, and holds no more than one request's worth. */
export class Batch<Item> {
  maxBytes: number
  maxItems = Number.POSITIVE_INFINITY
  readonly #send: (items: Item[]) => Promise<void>
  #items: Item[] = []
  #bytes = 0

  constructor(maxBytes: number, send: (items: Item[]) => Promise<void>) {
    this.maxBytes = maxBytes
    this.#send = send
  }

  async add(item: Item, bytes: number = bytesOf(item)): Promise<void> {
    // `send` may put items back, after it has lowered a limit.
    while (this.#items.length >= this.maxItems || (this.#bytes > 0 && this.#bytes + bytes > this.maxBytes)) {
      await this.#sendHeld()
    }
    this.#items.push(item)
    this.#bytes += bytes + 1
  }

  async flush(): Promise<void> {
    while (this.#items.length > 0) await this.#sendHeld()
  }

  #sendHeld(): Promise<void> {
    const items = this.#items
    this.#items = []
    this.#bytes = 0
    return this.#send(items)
  }
}
