import { InputError } from '../core/errors.js'
import { parseVerdict } from '../core/verdict.js'
import { looseName, quoted } from '../datasets/values.js'
import { NO_VERDICT } from '../metrics/verdict.js'

export const GOOD = 'good'
export const BAD = 'bad'

const SPELLINGS: [string, RegExp][] = [
  [GOOD, /^(?:true|yes|y|1(?:[.,]0+)?|\+|pass|good|ok|faithful|correct|relevant|supported|да|истина|верно|是|对)$/],
  [
    BAD,
    /^(?:false|no|n|0(?:[.,]0+)?|fail|bad|unfaithful|incorrect|wrong|irrelevant|unsupported|нет|ложь|неверно|否|错)$/,
  ],
]

export function toQualityLabel(value: unknown): string {
  const spelling = String(value).trim().toLowerCase()
  const label = SPELLINGS.find(([, pattern]) => pattern.test(spelling))?.[0]
  if (label && typeof value !== 'object') return label
  throw new InputError(`the label ${quoted(value)} is neither good nor bad. Write true or false, yes or no, 1 or 0.`)
}

export function toVerdictLabel(value: unknown): string {
  const label = parseVerdict(value) ?? (isNoVerdict(value) ? NO_VERDICT : undefined)
  if (label) return label
  throw new InputError(`the label ${quoted(value)} is no verdict. Write yes, no, unknown, or none for a vague reply.`)
}

/** Yes and no may also mean good and bad; these cannot. */
export function isVerdictOnly(value: unknown): boolean {
  return parseVerdict(value) === 'unknown' || isNoVerdict(value)
}

function isNoVerdict(value: unknown): boolean {
  return typeof value === 'string' && ['none', 'noverdict', 'vague', 'ask'].includes(looseName(value))
}
