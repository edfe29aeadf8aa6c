import type { LoadedCase } from '../../core/case.js'
import { DEFAULT_CATEGORIES, parseCategory } from '../../core/categories.js'
import { groupBy, unique } from '../../core/collections.js'
import { asText } from '../../core/text.js'
import { parseVerdict, VERDICTS } from '../../core/verdict.js'
import { NO_QUESTION } from '../../metrics/clarifying-accuracy.js'

export interface Coverage {
  by: 'category' | 'verdict'
  counts: [name: string, cases: number][]
}

/** Cases by expected category and verdict, with a 0 for each that no case expects. */
export function coverageOf(cases: readonly LoadedCase[]): Coverage[] {
  const expecting = (field: string): unknown[] =>
    cases.map(({ expected }) => expected?.[field]).filter((value) => value !== undefined)
  const categories = expecting('categories').flatMap((value) => {
    const names = [value ?? []].flat().map((name) => parseCategory(name, DEFAULT_CATEGORIES) ?? asText(name))
    return names.length > 0 ? unique(names) : [NO_QUESTION]
  })
  const defaults = Object.keys(DEFAULT_CATEGORIES)
  const usesDefaults = categories.every((name) => name === NO_QUESTION || defaults.includes(name))
  const verdicts = expecting('verdict').map((value) => parseVerdict(value) ?? asText(value))
  return [
    ...count('category', categories, [...(usesDefaults ? defaults : []), NO_QUESTION]),
    ...count('verdict', verdicts, VERDICTS),
  ]
}

function count(by: Coverage['by'], names: string[], always: readonly string[]): Coverage[] {
  if (names.length === 0) return []
  const groups = groupBy(names, (name) => name)
  return [{ by, counts: unique([...always, ...names]).map((name) => [name, groups.get(name)?.length ?? 0]) }]
}
