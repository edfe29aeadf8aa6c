/** Kinds of clarifying question: a name, and a description that the judge reads. */
export type Categories = Readonly<Record<string, string>>

export const DEFAULT_CATEGORIES: Categories = {
  technical_environment: 'browser or thin client, device, program version',
  process_state: 'the step or status that the work has reached',
  object_identification: 'which document, item or person is meant',
  terminology: 'which meaning of an ambiguous word is meant',
  true_goal: 'what the customer wants to achieve in the end',
  data_source: 'where the data or figure comes from',
  business_logic: 'the rules by which the business works',
  visual_context: 'a screenshot, or what the screen shows',
  configuration: 'which settings, rights or modules are on',
}

/** The known category that `value` spells, whatever its letter case, spaces or hyphens. */
export function parseCategory(value: unknown, categories: Categories): string | undefined {
  if (typeof value !== 'string') return undefined
  if (Object.hasOwn(categories, value)) return value
  const spelling = normalise(value)
  return Object.keys(categories).find((name) => normalise(name) === spelling)
}

function normalise(name: string): string {
  return name
    .replace(/\p{Cf}/gu, '')
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '_')
}
