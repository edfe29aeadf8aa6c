/** US dollars. `null`: some price is unknown. `undefined`: nothing reported a cost. */
export type Money = number | null | undefined

/** One unknown part makes the sum unknown. */
export function addMoney(left: Money, right: Money): Money {
  if (left === undefined) return right
  if (right === undefined) return left
  return left === null || right === null ? null : left + right
}

export function sumMoney(amounts: readonly Money[]): Money {
  return amounts.reduce(addMoney, undefined)
}
