import { groupBy, mean, sum } from '../core/collections.js'
import { type Random, seededRandom } from './random.js'

/** One row's true class and the class that a judge gave it. Rows of one `group` are not independent. */
export interface Rating {
  label: string
  judged: string
  group: string
}

export interface Estimate {
  value: number
  lower: number
  upper: number
}

export interface Agreement {
  balancedAccuracy: Estimate
  kappa: Estimate
  /** Counts by label, then by what the judge said. */
  confusion: Record<string, Record<string, number>>
}

/** Rows are labels and columns the judge's classes, in one order. */
type Matrix = number[][]

const DRAWS = 4000

/** The mean recall of the labels that occur. */
export function balancedAccuracy(matrix: Matrix): number {
  return mean(matrix.flatMap((row, label) => (sum(row) > 0 ? (row[label] ?? 0) / sum(row) : [])))
}

/** Cohen's kappa: agreement beyond what the two sides' class shares give by chance. */
export function cohensKappa(matrix: Matrix): number {
  const total = sum(matrix.map(sum))
  const observed = sum(matrix.map((row, label) => row[label] ?? 0)) / total
  const chance = sum(matrix.map((row, label) => sum(row) * sum(matrix.map((other) => other[label] ?? 0)))) / total ** 2
  return (observed - chance) / (1 - chance)
}

/**
 * Both statistics with two-sided intervals, for ratings with at least two labels. Whole groups are reweighted (Rubin's
 * Bayesian bootstrap). As in the gate's bound, each label gets one imagined group, all wrong for the lower end and all
 * right for the upper: without it, a judge that agrees on ten rows would seem proven perfect.
 */
export function agreement(ratings: readonly Rating[], confidence: number): Agreement {
  const labels = [...new Set(ratings.map(({ label }) => label))].sort()
  const classes = [...new Set([...labels, ...ratings.map(({ judged }) => judged).sort()])]
  const whole = tally(ratings, classes)
  const groups = [...groupBy(ratings, ({ group }) => group).values()].map((rows) => tally(rows, classes))
  const draws = drawMatrices(groups, labels.length)
  const estimate = (statistic: (matrix: Matrix) => number): Estimate => {
    const value = statistic(whole)
    const tail = Math.floor((DRAWS * (1 - confidence)) / 2)
    const lows = draws.map(({ worst }) => statistic(worst)).sort((a, b) => a - b)
    const highs = draws.map(({ best }) => statistic(best)).sort((a, b) => b - a)
    return { value, lower: Math.min(value, lows[tail] ?? value), upper: Math.max(value, highs[tail] ?? value) }
  }
  const counts = (row: number): Record<string, number> =>
    Object.fromEntries(classes.map((name, column) => [name, whole[row]?.[column] ?? 0]))
  return {
    balancedAccuracy: estimate(balancedAccuracy),
    kappa: estimate(cohensKappa),
    confusion: Object.fromEntries(labels.map((label, row) => [label, counts(row)])),
  }
}

function tally(ratings: readonly Rating[], classes: string[]): Matrix {
  const matrix = classes.map(() => classes.map(() => 0))
  for (const { label, judged } of ratings) add(matrix, classes.indexOf(label), classes.indexOf(judged), 1)
  return matrix
}

function add(matrix: Matrix, row: number, column: number, amount: number): void {
  const cells = matrix[row] as number[]
  cells[column] = (cells[column] ?? 0) + amount
}

function drawMatrices(groups: Matrix[], labelCount: number): { worst: Matrix; best: Matrix }[] {
  const random = seededRandom(1)
  // Groups with equal counts share one draw, so that time does not grow with the rows. Sorted, so that order is moot.
  const kinds = [...groupBy(groups, String)].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, alike]) => alike)
  const imaginedSizes = Array.from({ length: labelCount }, (_, label) => {
    const sizes = groups.map((group) => sum(group[label] ?? []))
    // Weighted by rows, because the groups that hold most rows decide how far the estimate can be off.
    return sum(sizes.map((size) => size ** 2)) / sum(sizes)
  })
  return Array.from({ length: DRAWS }, () => {
    const worst = (groups[0] ?? []).map((row) => row.map(() => 0))
    for (const alike of kinds) {
      const weight = gamma(alike.length, random)
      alike[0]?.forEach((row, label) => {
        for (let column = 0; column < row.length; column++) add(worst, label, column, (row[column] ?? 0) * weight)
      })
    }
    const best = worst.map((row) => [...row])
    for (const [label, size] of imaginedSizes.entries()) {
      const weight = size * gamma(1, random)
      add(worst, label, (label + 1) % labelCount, weight)
      add(best, label, label, weight)
    }
    return { worst, best }
  })
}

/** The sum of `count` standard exponentials; for many, by the Wilson–Hilferty approximation. */
function gamma(count: number, random: Random): number {
  const exponential = (): number => -Math.log(1 - random())
  if (count === 1) return exponential()
  if (count < 10) return exponential() + gamma(count - 1, random)
  const normal = Math.sqrt(2 * exponential()) * Math.cos(2 * Math.PI * random())
  return count * Math.max(0, 1 - 1 / (9 * count) + normal / (3 * Math.sqrt(count))) ** 3
}
