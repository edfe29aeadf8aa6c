/** The answer to "does this feature exist?". */
export type Verdict = 'yes' | 'no' | 'unknown'

export const VERDICTS: readonly Verdict[] = ['yes', 'no', 'unknown']

const SPELLINGS = new Map<string, Verdict>([
  ['yes', 'yes'],
  ['true', 'yes'],
  ['есть', 'yes'],
  ['да', 'yes'],
  ['no', 'no'],
  ['false', 'no'],
  ['нет', 'no'],
  ['unknown', 'unknown'],
  ["don't know", 'unknown'],
  ['не знаю', 'unknown'],
])

/** Reads a verdict as people type it. Booleans count because YAML and spreadsheets turn `no` into one. */
export function parseVerdict(value: unknown): Verdict | undefined {
  if (typeof value !== 'string' && typeof value !== 'boolean') return undefined
  const spelling = String(value)
    .replace(/\p{Cf}/gu, '')
    .replaceAll('’', "'")
    .replace(/\s+/g, ' ')
  return SPELLINGS.get(spelling.trim().toLowerCase())
}
