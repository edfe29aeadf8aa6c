import { InvalidArgumentError, Option } from 'commander'
import { DEFAULT_REPORTS_DIR } from '../runs/layout.js'

/** Gives the command's options a `reportsDir`. */
export function reportsDirOption(): Option {
  return new Option('--reports-dir <dir>', "the plugin's reportsDir").default(DEFAULT_REPORTS_DIR)
}

/** Parses an option that may be given several times. */
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value]

export function numberParser(expected: string, isValid: (value: number) => boolean): (text: string) => number {
  return (text) => {
    // "0,8" can only be a decimal comma; "1,000" could be either, and is refused.
    const spelling = text.trim().replace(/^0,/, '0.')
    if (/^\d*\.?\d+$/.test(spelling) && isValid(Number(spelling))) return Number(spelling)
    throw new InvalidArgumentError(`Expected ${expected}.`)
  }
}

export function countParser(least: number): (text: string) => number {
  return numberParser(`a whole number from ${least} up`, (value) => Number.isInteger(value) && value >= least)
}
