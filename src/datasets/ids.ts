import type { EvalCase } from '../core/case.js'
import { digest } from '../core/digest.js'

/**
 * What a derived id rests on, least first. The input alone keeps the id, and so the pairing with a baseline, when a
 * reference is corrected. More comes in only where rows would otherwise collide.
 */
const IDENTITIES: ((item: EvalCase) => unknown[])[] = [
  ({ input, history }) => [asTyped(input), turns(history)],
  ({ input, history, area }) => [input, turns(history), area],
  ({ input, history, area, expected, reply }) => [input, turns(history), area, expected, reply],
]

/** Sets the ids of cases that have none. Cases that are the same in every respect get the same id. */
export function deriveIds(entries: readonly { id: string; case: EvalCase }[]): void {
  let colliding = entries
  for (const identity of IDENTITIES) {
    const seen = new Set<string>()
    const repeated = new Set<string>()
    for (const entry of colliding) {
      entry.id = digest(identity(entry.case))
      if (seen.has(entry.id)) repeated.add(entry.id)
      else seen.add(entry.id)
    }
    if (repeated.size === 0) return
    colliding = colliding.filter(({ id }) => repeated.has(id))
  }
}

export function fingerprintOf({ input, expected, history }: EvalCase): string {
  return digest([input, expected, turns(history)])
}

/** A table cannot tell the input 42 from "42". */
function asTyped(input: unknown): unknown {
  return typeof input === 'object' ? input : String(input)
}

function turns(history: EvalCase['history']): EvalCase['history'] {
  return history?.length ? history : undefined
}
