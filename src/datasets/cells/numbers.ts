import { InputError } from '../../core/errors.js'
import { quoted } from '../values.js'

// No leading zero or plus sign: 007 and +79001234567 are codes.
const WITH_POINT = /^-?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[,\s]\d{3})+)(?:\.\d+)?$/
const WITH_COMMA = /^-?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[.\s]\d{3})+)(?:,\d+)?$/
const EXACT_DIGITS = 15
const BOOLEANS = new Map([
  ['true', true],
  ['false', false],
  ['истина', true],
  ['ложь', false],
])

/** A reader for the column when all its cells are numbers. One code among them, such as 007, keeps them all text. */
export function numberReader(column: readonly string[]): ((cell: string) => number) | undefined {
  if (column.some((cell) => cell.replace(/\..*|\D/g, '').length > EXACT_DIGITS)) return undefined
  const fitsPoint = column.every((cell) => WITH_POINT.test(cell))
  const fitsComma = column.every((cell) => WITH_COMMA.test(cell))
  if (!fitsPoint && !fitsComma) return undefined
  return (cell) => {
    if (!fitsPoint) return Number(cell.replace(/[.\s]/g, '').replace(',', '.'))
    if (fitsComma && cell.includes(',')) {
      const readings = `${cell.replace(',', '')} or ${cell.replace(',', '.')}`
      throw new InputError(`${quoted(cell)} may mean ${readings}. Write it one of these ways.`)
    }
    return Number(cell.replace(/[,\s]/g, ''))
  }
}

export function booleanReader(column: readonly string[]): ((cell: string) => boolean | undefined) | undefined {
  const read = (cell: string): boolean | undefined => BOOLEANS.get(cell.toLowerCase())
  return column.every((cell) => read(cell) !== undefined) ? read : undefined
}
