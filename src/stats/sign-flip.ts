import { sum } from '../core/collections.js'

// Sizes are counted in steps of the largest one. 120 keeps halves, thirds, quarters, fifths and eighths whole.
// The rounding ignores signs, so it can cost a little power but never validity.
const STEPS = 120
// By Hoeffding's inequality, under 1e-13 of the distribution lies beyond this many standard deviations.
const REACH = 8
const NEGLIGIBLE = 1e-14

/**
 * The chance of a total this low or lower if each difference were as likely to have the other sign, as it is between
 * two runs of one agent. Exact to 1e-10 at any size: the total lives on a lattice, so a finite Fourier sum over its
 * characteristic function, Π cos(size·t), gives its distribution.
 */
export function signFlipTail(differences: readonly number[]): number {
  const largest = differences.reduce((most, difference) => Math.max(most, Math.abs(difference)), 0)
  const counts = new Map<number, number>()
  let total = 0
  for (const difference of differences) {
    if (difference === 0) continue
    const size = Math.max(1, Math.round((Math.abs(difference) / largest) * STEPS))
    counts.set(size, (counts.get(size) ?? 0) + 1)
    total += Math.sign(difference) * size
  }
  const sizes = [...counts].map(([size, count]) => ({ size, count })).sort((a, b) => b.size - a.size)
  const reach = REACH * Math.sqrt(sum(sizes.map(({ size, count }) => count * size * size)))
  if (total >= reach) return 1
  if (total <= -reach) return 0

  // Totals are 2 apart. By symmetry the tail is (1 ± the chance of the |width| totals nearest to zero) / 2.
  const width = total + 1
  const points = 2 * Math.ceil(reach / 2) + 1
  const cosines = new Float64Array(points)
  for (let point = 0; point < points; point++) cosines[point] = Math.cos((Math.PI * point) / points)
  let central = width
  for (let point = 1; point < points / 2; point++) {
    let characteristic = 1
    for (const { size, count } of sizes) {
      const angle = (size * point) % (2 * points)
      const cosine = angle < points ? (cosines[angle] as number) : -(cosines[angle - points] as number)
      characteristic *= count === 1 ? cosine : cosine ** count
      if (Math.abs(characteristic) < NEGLIGIBLE) break
    }
    if (Math.abs(characteristic) < NEGLIGIBLE) continue
    const t = (Math.PI * point) / points
    central += (2 * characteristic * Math.sin(width * t)) / Math.sin(t)
  }
  return Math.min(1, Math.max(0, (1 + central / points) / 2))
}
