/** A value and how many scores have it. The count may be fractional in a projected sample. */
export interface Level {
  value: number
  count: number
}

// Merging values this close loses so little variance that no bound moves by 2e-5.
const BINS_PER_UNIT = 4096

/** Ascending levels, with near-equal values merged into their mean. The order of `values` has no effect. */
export function tally(values: ArrayLike<number>): Level[] {
  const levels: Level[] = []
  let lastBin = Number.NaN
  for (const value of Float64Array.from(values).sort()) {
    const bin = Math.round(value * BINS_PER_UNIT)
    const last = levels.at(-1)
    if (last && bin === lastBin) last.value += (value - last.value) / ++last.count
    else levels.push({ value, count: 1 })
    lastBin = bin
  }
  return levels
}
