import type { LoadedCase } from '../core/case.js'
import { InputError } from '../core/errors.js'
import { plural } from '../core/text.js'
import { quoted } from './values.js'

const MAX_SHOWN = 20

/** Gathers the faults of one dataset, so that a single run names them all. */
export class Problems {
  readonly #shown: string[] = []
  #count = 0

  add(place: string, cause: string): void {
    if (this.#count++ < MAX_SHOWN) this.#shown.push(`${place}: ${cause}`)
  }

  /** Files an `InputError` under `place`, and throws any other on. */
  addError(place: string, error: unknown): void {
    if (!(error instanceof InputError)) throw error
    this.add(place, error.message)
  }

  /** Runs `step`, and files an `InputError` from it under `place`. */
  attempt<Result>(place: () => string, step: () => Result): Result | undefined {
    try {
      return step()
    } catch (error) {
      this.addError(place(), error)
      return undefined
    }
  }

  throwIfAny(): void {
    if (this.#count === 0) return
    const hidden = this.#count - this.#shown.length
    const lines = hidden > 0 ? [...this.#shown, `… and ${plural(hidden, 'more problem')}`] : this.#shown
    throw new InputError(lines.join('\n'))
  }
}

/** Where a case is written, or its id when it comes from code or a service. */
export function placeOf({ id, origin }: Pick<LoadedCase, 'id' | 'origin'>): string {
  return origin ? `${origin.file}:${origin.line}` : `case ${quoted(id)}`
}
