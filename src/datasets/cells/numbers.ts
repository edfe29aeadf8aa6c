import { InputError } from '../../core/errors.js'
import { quoted } from '../values.js'

// No leading zero or plus sign: 007 and +79001234567 are codes. So is 12E3, unlike 1.2E+03.
const WITH_POINT = /^-?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[,\s]\d{3})+)(?:\.\d+)?(?:e[+-]\d+)?$/i
const WITH_COMMA = /^-?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[.\s]\d{3})+)(?:,\d+)?(?:e[+-]\d+)?$/i
const EXACT_DIGITS = 15
const BOOLEANS = new Map([
  ['true', true],
  ['false', false],
  ['истина', true],
  ['ложь', false],
])

/** A reader for the column when all its cells are numbers. One code among them, such as 007, keeps them all text. */
export function numberReader(column: readonly string[]): ((cell: string) => number) | undefined {
  const spellings = column.map(plainSpelling)
  if (spellings.some((cell) => cell.replace(/\..*|\D/g, '').length > EXACT_DIGITS)) return undefined
  const fitsPoint = spellings.every((cell) => WITH_POINT.test(cell))
  const fitsComma = spellings.every((cell) => WITH_COMMA.test(cell))
  if (!fitsPoint && !fitsComma) return undefined
  return (cell) => {
    const spelling = plainSpelling(cell)
    if (!fitsPoint) return Number(spelling.replace(/[.\s]/g, '').replace(',', '.'))
    if (fitsComma && spelling.includes(',')) {
      const readings = `${spelling.replace(',', '')} or ${spelling.replace(',', '.')}`
      throw new InputError(`${quoted(cell)} may mean ${readings}. Write it one of these ways.`)
    }
    return Number(spelling.replace(/[,\s]/g, ''))
  }
}

/** Without full-width digits, and with an accountant's (5) or 5- as -5. */
function plainSpelling(cell: string): string {
  return cell
    .replace(/[！-～]/g, (character) => character.normalize('NFKC'))
    .replace(/^[−–]/, '-')
    .replace(/^\((.+)\)$|^(.+)-$/, '-$1$2')
}

export function booleanReader(column: readonly string[]): ((cell: string) => boolean | undefined) | undefined {
  const read = (cell: string): boolean | undefined => BOOLEANS.get(cell.toLowerCase())
  return column.every((cell) => read(cell) !== undefined) ? read : undefined
}
