import type { EvalCase } from '../core/case.js'
import { groupBy } from '../core/collections.js'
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

/** Ids for cases that have none. Cases that are the same in every respect get the same id. */
export function deriveIds(cases: readonly EvalCase[]): Map<EvalCase, string> {
  const ids = new Map<EvalCase, string>()
  let colliding = cases
  for (const identity of IDENTITIES) {
    for (const item of colliding) ids.set(item, digest(identity(item)))
    colliding = [...groupBy(colliding, (item) => ids.get(item)).values()].filter((same) => same.length > 1).flat()
  }
  return ids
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
