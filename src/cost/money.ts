/** US dollars. `null`: some price is unknown. `undefined`: nothing reported a cost. */
export type Money = number | null | undefined

/** One unknown part makes the sum unknown. */
export function addMoney(left: Money, right: Money): Money {
  if (left === undefined) return right
  if (right === undefined) return left
  return left === null || right === null ? null : left + right
}

/** Keeps three significant digits below a dollar, where model calls are priced. */
export function formatMoney(dollars: number): string {
  const digits = dollars < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 }
  const text = dollars.toLocaleString('en', digits)
  return `$${/\.\d$/.test(text) ? `${text}0` : text}`
}
