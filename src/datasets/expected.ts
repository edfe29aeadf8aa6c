import type { LoadedCase } from '../core/case.js'
import { type Categories, DEFAULT_CATEGORIES, parseCategory } from '../core/categories.js'
import { isRecord } from '../core/options.js'
import { didYouMean } from '../core/text.js'
import { parseVerdict, VERDICTS } from '../core/verdict.js'
import { isSlip } from './field-names.js'
import { Problems, placeOf } from './problems.js'
import { isTable } from './rows.js'
import { type Fields, quoted } from './values.js'

export interface ExpectedRules {
  thresholds?: Record<string, number>
  categories?: Categories
}

/** The conventional fields of `expected`, each with the metrics that read it. */
const READERS: Record<string, string[]> = {
  verdict: ['verdict_accuracy', 'no_invented_feature'],
  categories: ['clarifying_accuracy'],
  questions: ['clarifying_f1'],
  calls: ['tool_selection', 'tool_arguments'],
  reference: ['answer_correctness'],
}
const MEANING_OF_NONE: Record<string, string> = {
  categories: 'no question is needed',
  questions: 'no question is needed',
  calls: 'no tool is needed',
}

/** Refuses, before any model is called, the expected values that a gated metric could not read. */
export function checkExpected(cases: readonly LoadedCase[], rules: ExpectedRules): void {
  const { thresholds = {}, categories = DEFAULT_CATEGORIES } = rules
  const problems = new Problems()
  for (const [field, metrics] of Object.entries(READERS)) {
    if (!metrics.some((metric) => Object.hasOwn(thresholds, metric))) continue
    const isUsed = cases.some(({ expected }) => expected?.[field] !== undefined)
    // Thousands of rows share a few values.
    const sound = new Set<unknown>()
    for (const { id, origin, expected } of cases) {
      const fields = isRecord(expected) ? expected : {}
      const value = fields[field]
      if (sound.has(value)) continue
      const causes =
        value === undefined
          ? whyMissing(field, fields, isUsed && origin !== undefined && isTable(origin.file))
          : whyUnknown(field, value, categories)
      if (value !== undefined && causes.length === 0) sound.add(value)
      for (const cause of causes) problems.add(placeOf({ id, origin }), cause)
    }
  }
  problems.throwIfAny()
}

/** A missing field is no fault in itself: the body may read another one, or exempt the case. */
function whyMissing(field: string, expected: Fields, isEmptyCell: boolean): string[] {
  const slip = Object.keys(expected).find((key) => key.toLowerCase() === field || isSlip(key, field))
  // The singular ("question", "call") is a name of its own.
  if (slip && `${slip}s` !== field) return [`unknown field ${quoted(`expected.${slip}`)}. Did you mean "${field}"?`]
  const meaning = MEANING_OF_NONE[field]
  return isEmptyCell && meaning
    ? [`the expected.${field} cell is empty. Fill it in, or type "none" if ${meaning}.`]
    : []
}

function whyUnknown(field: string, value: unknown, categories: Categories): string[] {
  if (field === 'verdict' && !parseVerdict(value)) return [unknownValue('verdict', value, VERDICTS)]
  if (field !== 'categories' || value === null) return []
  return [value]
    .flat()
    .filter((name) => !parseCategory(name, categories))
    .map((name) => unknownValue('category', name, Object.keys(categories)))
}

export function unknownValue(kind: string, value: unknown, known: readonly string[]): string {
  return `unknown ${kind} ${quoted(value)}.${didYouMean(String(value), known)} Use one of: ${known.join(', ')}.`
}
