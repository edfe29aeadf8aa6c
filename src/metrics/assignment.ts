import { createRequire } from 'node:module'
import { unique } from '../core/collections.js'
import { InputError } from '../core/errors.js'

/** The solver's time is cubic or worse: 0.3 s at this size, 7 s at 500. */
export const MAX_ASSIGNMENT_SIZE = 200

/** What pairing a row with a column is worth: a whole number, or `undefined` where they may not pair. */
export type Weights = readonly (readonly (number | undefined)[])[]
export type Pair = [row: number, column: number]

let munkres: ((costs: number[][]) => Pair[]) | undefined

/** Pairs rows with columns one to one: as many pairs as can be, and of those the greatest total weight. */
export function assign(weights: Weights): Pair[] {
  const candidates = weights.map((row) => bestColumns(row, weights.length))
  const rows = [...weights.keys()].filter((row) => candidates[row]?.length)
  const columns = unique(candidates.flat())
  // Where no two rows want the same column there is nothing to solve. This also keeps out `[]`, on which munkres throws.
  const favourites = rows.map((row): Pair => [row, candidates[row]?.[0] as number])
  if (unique(favourites.map(([, column]) => column)).length === rows.length) return favourites

  if (Math.max(rows.length, columns.length) > MAX_ASSIGNMENT_SIZE) {
    throw new InputError(
      `cannot pair ${rows.length} expected items with ${columns.length} candidates: the limit is ${MAX_ASSIGNMENT_SIZE} a side`,
    )
  }
  munkres ??= createRequire(import.meta.url)('munkres-js') as NonNullable<typeof munkres>
  return munkres(asCosts(rows.map((row) => columns.map((column) => weights[row]?.[column]))))
    .map(([row, column]): Pair => [rows[row] as number, columns[column] as number])
    .filter(([row, column]) => weights[row]?.[column] !== undefined)
}

/** Like `assign`, but no two pairs may cross: a weighted longest common subsequence. */
export function assignInOrder(weights: Weights): Pair[] {
  interface Chain {
    length: number
    weight: number
    pair?: Pair
    before?: Chain
  }
  const empty: Chain = { length: 0, weight: 0 }
  const better = (a: Chain, b: Chain): Chain => ((b.length - a.length || b.weight - a.weight) > 0 ? b : a)

  let above: Chain[] = []
  weights.forEach((cells, row) => {
    const current: Chain[] = []
    cells.forEach((weight, column) => {
      const skipped = better(above[column] ?? empty, current[column - 1] ?? empty)
      const before = above[column - 1] ?? empty
      current[column] =
        weight === undefined
          ? skipped
          : better(skipped, { length: before.length + 1, weight: before.weight + weight, pair: [row, column], before })
    })
    above = current
  })

  const pairs: Pair[] = []
  for (let chain = above.at(-1); chain?.pair; chain = chain.before) pairs.push(chain.pair)
  return pairs.reverse()
}

/** The other rows can take only `rowCount - 1` columns, so a row never needs more than its best `rowCount`. */
function bestColumns(row: Weights[number], rowCount: number): number[] {
  const allowed = [...row.keys()].filter((column) => row[column] !== undefined)
  // munkres never returns from NaN or Infinity, and whole numbers keep its tests for zero exact.
  if (!allowed.every((column) => Number.isSafeInteger(row[column])))
    throw new RangeError('weights must be whole numbers')
  return allowed.sort((a, b) => (row[b] as number) - (row[a] as number)).slice(0, rowCount)
}

/** A barred pair costs more than all the allowed ones together, so the number of pairs comes first. */
function asCosts(weights: Weights): number[][] {
  const allowed = weights.flat().filter((weight) => weight !== undefined)
  const top = allowed.reduce((a, b) => Math.max(a, b))
  const bottom = allowed.reduce((a, b) => Math.min(a, b))
  const barred = (top - bottom) * weights.length + 1
  return weights.map((row) => row.map((weight) => (weight === undefined ? barred : top - weight)))
}
