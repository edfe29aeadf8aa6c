import { fieldName } from '../field-names.js'

/** How the cells of a column are read. `value` is whatever they spell: a number, a date, JSON or text. */
export type ColumnKind = 'text' | 'input' | 'names' | 'sentences' | 'passages' | 'references' | 'calls' | 'value'

const KINDS = new Map<string, ColumnKind>([
  ['id', 'text'],
  ['area', 'text'],
  ['group', 'text'],
  ['draft', 'text'],
  ['input', 'input'],
  ['tags', 'names'],
  ['expected.reference', 'text'],
  ['expected.verdict', 'text'],
  ['expected.categories', 'names'],
  ['expected.sources', 'names'],
  ['expected.domains', 'names'],
  ['expected.questions', 'sentences'],
  ['expected.points', 'sentences'],
  ['expected.contexts', 'passages'],
  ['expected.calls', 'calls'],
  ['reply', 'input'],
  ['reply.text', 'text'],
  ['reply.verdict', 'text'],
  ['reply.contexts', 'passages'],
  ['reply.toolCalls', 'calls'],
])

export function columnKind(column: string): ColumnKind {
  // The one reference column that holds a list.
  if (/^ground.?truths$/i.test(column)) return 'references'
  const name = fieldName(column)
  return name && !name.slipFor ? (KINDS.get(name.path.join('.')) ?? 'value') : 'text'
}
