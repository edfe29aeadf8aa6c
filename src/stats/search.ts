const TOLERANCE = 1e-11

/** The last point at which `holds` is true, going from `inside`, where it is, towards `outside`, where it is not. */
export function edgeOf(holds: (x: number) => boolean, inside: number, outside: number, tolerance = TOLERANCE): number {
  while (Math.abs(outside - inside) > tolerance) {
    const middle = (inside + outside) / 2
    if (holds(middle)) inside = middle
    else outside = middle
  }
  return inside
}

/** The first whole number from `from` up to `limit` at which `holds` turns true for good, if there is one. */
export function firstCount(holds: (count: number) => boolean, from: number, limit: number): number | undefined {
  let short = from - 1
  let enough = from
  while (!holds(enough)) {
    if (enough >= limit) return undefined
    short = enough
    enough = Math.min(limit, enough * 2)
  }
  return Math.ceil(edgeOf((count) => holds(Math.ceil(count)), enough, short, 0.25))
}

/**
 * Where a smooth increasing function crosses zero between `low` and `high`, approached from below. It takes about a
 * third of the evaluations of `edgeOf` (the Illinois method), and never evaluates the ends.
 */
export function rootOf(f: (x: number) => number, low: number, high: number): number {
  let atLow = Number.NEGATIVE_INFINITY
  let atHigh = Number.POSITIVE_INFINITY
  let moved: 'low' | 'high' | undefined
  while (high - low > TOLERANCE) {
    const secant = low + ((high - low) * atLow) / (atLow - atHigh)
    const x = secant > low && secant < high ? secant : (low + high) / 2
    const value = f(x)
    if (Math.abs(value) < 1e-13) return x
    if (value < 0) {
      if (moved === 'low') atHigh /= 2
      ;[low, atLow, moved] = [x, value, 'low']
    } else {
      if (moved === 'high') atLow /= 2
      ;[high, atHigh, moved] = [x, value, 'high']
    }
  }
  return low
}
