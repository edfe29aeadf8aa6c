import { createRequire } from 'node:module'
import { groupBy, sum } from '../src/core/collections.js'

// Not `assign` of src/metrics: a session can have more conversations than its limit.
const munkres: (costs: number[][]) => [number, number][] = createRequire(import.meta.url)('munkres-js')

/** One labelled message: its conversation by the annotators, and by the method under test. */
export interface Placement {
  session: string
  gold: string
  found: string
}

const pairs = (size: number): number => (size * (size - 1)) / 2
const sizes = (placements: Placement[], keyOf: (placement: Placement) => string): number[] =>
  [...groupBy(placements, (placement) => `${placement.session} ${keyOf(placement)}`).values()].map(
    (group) => group.length,
  )

/** Over all pairs of messages that share a conversation. */
export function pairScores(placements: Placement[]): { precision: number; recall: number; f1: number } {
  const count = (keyOf: (placement: Placement) => string): number => sum(sizes(placements, keyOf).map(pairs))
  const [both, gold, found] = [count((p) => `${p.gold} ${p.found}`), count((p) => p.gold), count((p) => p.found)]
  return { precision: both / found, recall: both / gold, f1: (2 * both) / (gold + found) }
}

/** The share of messages in the right conversation, under the best one-to-one pairing of conversations. */
export function oneToOne(placements: Placement[]): number {
  const matched = [...groupBy(placements, ({ session }) => session).values()].map((session) => {
    const founds = [...new Set(session.map(({ found }) => found))]
    const overlaps = [...groupBy(session, ({ gold }) => gold).values()].map((gold) =>
      founds.map((name) => gold.filter(({ found }) => found === name).length),
    )
    const assignment = munkres(overlaps.map((row) => row.map((overlap) => session.length - overlap)))
    return sum(assignment.map(([row, column]) => overlaps[row]?.[column] ?? 0))
  })
  return sum(matched) / placements.length
}
