/** The harmonic mean of precision and recall. Callers decide what two empty lists mean. */
export function f1(matched: number, extra: number, missed: number): number {
  return matched === 0 ? 0 : (2 * matched) / (2 * matched + extra + missed)
}

export function clampToUnit(value: number): number {
  return Math.min(1, Math.max(0, value))
}
