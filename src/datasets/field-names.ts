import { distance } from 'fastest-levenshtein'
import { looseName } from './values.js'

/** What a key or column header stands for. */
export interface FieldName {
  /** Where its value goes in a case. */
  path: string[]
  /** Another tool's name for the field. It yields when the row also has the field under its own name. */
  isAlias?: boolean
  /** Set when the key is no field but looks like a slip for this name. */
  slipFor?: string
}

const FIELDS = ['id', 'input', 'expected', 'area', 'group', 'tags', 'history', 'reply', 'draft']
const NESTED_FIELDS = new Map([
  ['input', []],
  ['expected', ['reference', 'calls', 'categories', 'questions', 'verdict']],
  ['reply', ['text', 'contexts', 'toolCalls', 'clarifications', 'verdict']],
])

const ALIASES = new Map(
  Object.entries({
    user_input: 'input',
    question: 'input',
    reference: 'expected.reference',
    ground_truth: 'expected.reference',
    ground_truths: 'expected.reference',
    reference_contexts: 'expected.contexts',
    reference_tool_calls: 'expected.calls',
    response: 'reply.text',
    answer: 'reply.text',
    retrieved_contexts: 'reply.contexts',
    contexts: 'reply.contexts',
    verdict: 'expected.verdict',
    categories: 'expected.categories',
    questions: 'expected.questions',
    calls: 'expected.calls',
  }).map(([name, path]) => [looseName(name), { name, path: path.split('.') }]),
)

// "id" and "reply" are too close to ordinary words ("uid", "replay") to guard.
const GUARDED = [
  'input',
  'expected',
  'area',
  'group',
  'tags',
  'history',
  'draft',
  'reference',
  'ground_truth',
  'verdict',
]

const known = new Map<string, FieldName | null>()

/** `undefined` for an extra field, such as a note. */
export function fieldName(key: string): FieldName | undefined {
  let name = known.get(key)
  if (name === undefined) {
    name = interpret(key) ?? null
    known.set(key, name)
  }
  return name ?? undefined
}

/** In a checked row, a key that looks like a slip stands beside the real field, so it is an extra one too. */
export function isExtraField(key: string): boolean {
  const name = fieldName(key)
  return name === undefined || name.slipFor !== undefined
}

function interpret(key: string): FieldName | undefined {
  const loose = looseName(key)
  if (FIELDS.includes(loose)) return { path: [loose] }
  const alias = ALIASES.get(loose)
  if (alias) return { path: alias.path, isAlias: true }

  const parts = key.trim().replace(/^expected[\s_-]+(?=[^\s.])/i, 'expected.')
  const [head = '', child, ...deeper] = parts.split('.').map((part) => part.trim())
  const field = looseName(head)
  const children: string[] | undefined = NESTED_FIELDS.get(field)
  if (children && child) {
    // Capitals in "Expected.Total" or "EXPECTED.TOTAL" are the header's style, not part of the name.
    const isStyled = /^\s*[A-Z]/.test(key)
    const own = [child, ...deeper].map((part) => (isStyled ? uncapitalised(part) : part))
    const conventional = children.find((name) => looseName(name) === looseName(child))
    return { path: [field, ...(conventional ? own.with(0, conventional) : own)], isAlias: !key.includes('.') }
  }
  const slipFor = GUARDED.find((name) => isSlip(field, looseName(name)))
  if (slipFor === undefined) return undefined
  const path = ALIASES.get(looseName(slipFor))?.path ?? [slipFor]
  return child ? { path: [...path, child], slipFor: `${slipFor}.${child}` } : { path, slipFor }
}

function uncapitalised(name: string): string {
  return name.replace(/^\P{Ll}+$|(?<=^|[\s_])./gu, (capitals) => capitals.toLowerCase())
}

/** One edit away (two in "expected"), or two neighbouring letters swapped. */
export function isSlip(word: string, name: string): boolean {
  const edits = distance(word, name)
  const sorted = (text: string): string => [...text].sort().join('')
  return edits === 1 || (edits === 2 && (name === 'expected' || sorted(word) === sorted(name)))
}
