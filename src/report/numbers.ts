/** A score to two places, or a dash when there is none. */
export function formatScore(value: number | null, digits = 2): string {
  return value === null ? '–' : value.toFixed(digits)
}

/** Keeps the sign of a value that rounds to zero, so that a regression's interval never seems to hold 0. */
export function formatDelta(value: number): string {
  const sign = Math.abs(value) < 1e-9 ? '' : value < 0 ? '-' : '+'
  return sign + Math.abs(value).toFixed(2)
}

export function formatPercent(share: number): string {
  return `${Math.round(share * 100)}%`
}

export function formatDuration(ms: number): string {
  return ms < 1000 ? `${ms < 10 ? ms.toFixed(1) : Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`
}

/** US dollars; `null` is an unknown price, which is not zero. */
export function formatMoney(dollars: number | null): string {
  if (dollars === null) return 'unknown'
  return `$${dollars === 0 || dollars >= 0.1 ? dollars.toFixed(2) : dollars.toLocaleString('en', { maximumSignificantDigits: 2 })}`
}
