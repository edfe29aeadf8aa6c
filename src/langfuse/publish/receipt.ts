import { appendFileSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { digest } from '../../core/digest.js'
import { readLines } from '../../core/files.js'

/** `sent`: no answer has come, so the server may or may not hold them. */
type Fate = 'sent' | 'accepted' | 'refused'

interface Line {
  version: number
  fate: Fate
  /** Epoch milliseconds. */
  at: number
  ids: string[]
}

const VERSION = 1

/** What one Langfuse project holds of a saved run. It only grows, a line at a time, so that a kill loses nothing. */
export class Receipt {
  readonly #file: string
  readonly #accepted = new Set<string>()
  readonly #inDoubt = new Map<string, number>()

  constructor(runDir: string, projectUrl: string) {
    this.#file = join(runDir, `langfuse-${digest(projectUrl, 8)}.jsonl`)
    if (!existsSync(this.#file)) return
    for (const text of readLines(this.#file)) {
      const line = parseLine(text)
      if (line?.version === VERSION) this.#apply(line)
    }
    // Ends a line that a kill cut off.
    appendFileSync(this.#file, '\n')
  }

  get isEmpty(): boolean {
    return this.#accepted.size === 0
  }

  /** When the last unanswered request left. */
  get lastDoubtAt(): number | undefined {
    return [...this.#inDoubt.values()].at(-1)
  }

  get inDoubt(): string[] {
    return [...this.#inDoubt.keys()]
  }

  has(id: string): boolean {
    return this.#accepted.has(id)
  }

  note(fate: Fate, ids: string[]): void {
    if (ids.length === 0) return
    const line: Line = { version: VERSION, fate, at: Date.now(), ids }
    appendFileSync(this.#file, `${JSON.stringify(line)}\n`)
    this.#apply(line)
  }

  #apply({ fate, at, ids }: Line): void {
    for (const id of ids) {
      this.#inDoubt.delete(id)
      if (fate === 'sent') this.#inDoubt.set(id, at)
      if (fate === 'accepted') this.#accepted.add(id)
    }
  }
}

function parseLine(text: string): Line | undefined {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}
