import { isRecord } from '../core/options.js'
import { asText, clip } from '../core/text.js'
import { isExtraField } from '../datasets/field-names.js'
import { terminalText } from '../report/escape.js'
import { paint, renderTable } from '../report/table.js'
import { type DraftItem, type FlagItem, isDraft, type ReviewItem } from './item.js'

type Field = [label: string, value: unknown]

export function showItem(item: ReviewItem, position: string): string {
  const origin = isDraft(item) ? item.entry.origin : item.origin
  const heading = [position, item.kind, item.id, item.area, origin && `${origin.file}:${origin.line}`]
  const fields = (isDraft(item) ? draftFields(item) : flagFields(item)).filter(([, value]) => value !== undefined)
  const rows = fields.flatMap(([label, value]) =>
    linesOf(value).map((line, at) => [{ text: at === 0 ? `  ${label}` : '', tone: 'dim' as const }, line]),
  )
  return `\n${paint(terminalText(heading.filter(Boolean).join(' · ')), 'warn')}\n${renderTable(rows)}`
}

export function showList(items: readonly ReviewItem[]): string {
  const rows = items.map((item) => {
    const input = isDraft(item) ? item.entry.case.input : item.input
    return [item.kind, item.id, item.area ?? '', clip(asText(input), 70)]
  })
  return renderTable(rows, { header: ['kind', 'id', 'area', 'input'] })
}

function draftFields({ entry }: DraftItem): Field[] {
  const { history = [], input, expected, reply, tags } = entry.case
  return [
    ...history.map(({ role, content }): Field => [role, content]),
    ['input', input],
    ...(isRecord(expected) ? Object.entries(expected) : [['expected', expected] as Field]),
    ['reply', reply?.text],
    ['tags', tags?.join(', ')],
    ...Object.entries(entry.row).filter(([key]) => isExtraField(key)),
  ]
}

function flagFields({ input, flag, proposal }: FlagItem): Field[] {
  return [
    ['input', input],
    ['reference', flag.reference],
    ['proposed', proposal],
    ['evidence', flag.claims.map(({ text, evidence }) => (evidence ? `“${evidence}”` : text))],
  ]
}

function linesOf(value: unknown): string[] {
  if (!Array.isArray(value)) return asText(value).split(/\r?\n/)
  return value.length === 0 ? ['none'] : value.map((item) => (value.length > 1 ? '- ' : '') + asText(item))
}
