import { sum } from '../../core/collections.js'

const INN_WEIGHTS = [3, 7, 2, 4, 10, 3, 5, 9, 4, 6, 8]

const digitsOf = (text: string): number[] => [...text.replace(/\D/g, '')].map(Number)

/** The Luhn check, which every payment card passes. */
export function isCard(text: string): boolean {
  const terms = digitsOf(text)
    .reverse()
    .map((digit, place) => (place % 2 === 0 ? digit : digit * 2 - (digit > 4 ? 9 : 0)))
  return sum(terms) % 10 === 0
}

/** A Russian taxpayer number: 10 digits with one check digit for a company, 12 with two for a person. */
export function isInn(text: string): boolean {
  const digits = digitsOf(text)
  const checksOut = (place: number): boolean =>
    (sum(INN_WEIGHTS.slice(-place).map((weight, at) => weight * (digits[at] ?? 0))) % 11) % 10 === digits[place]
  return digits.length === 10 ? checksOut(9) : checksOut(10) && checksOut(11)
}

/** A Russian insurance number: 9 digits and a two-digit check. */
export function isSnils(text: string): boolean {
  const digits = digitsOf(text)
  const weighted = sum(digits.slice(0, 9).map((digit, at) => digit * (9 - at)))
  return (weighted % 101) % 100 === Number(digits.slice(9).join(''))
}

export function isIban(text: string): boolean {
  const compact = text.replaceAll(' ', '')
  const number = [...compact.slice(4), ...compact.slice(0, 4)].map((sign) => Number.parseInt(sign, 36)).join('')
  return BigInt(number) % 97n === 1n
}
