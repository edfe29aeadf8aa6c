import { unique } from '../core/collections.js'
import { InputError } from '../core/errors.js'
import { isRecord } from '../core/options.js'
import { asText } from '../core/text.js'
import { decodeCell } from '../datasets/cells/cell.js'
import { Problems } from '../datasets/problems.js'
import { isTable, readRows } from '../datasets/rows.js'
import { type Fields, isBlank, looseName, quoted } from '../datasets/values.js'
import { NO_VERDICT } from '../metrics/verdict.js'
import { type Columns, isKnownColumn, type LayoutOptions, layOut, METRICS, type Metric, type Role } from './columns.js'
import { isVerdictOnly, toQualityLabel, toVerdictLabel } from './labels.js'

export interface LabelledRow {
  id?: string
  line: number
  group: string
  label: string
  answer: string
  question?: string
  contexts: string[]
  references: string[]
  rubric: string
}

export interface LabelledFile {
  metric: Metric
  /** The rows hold a source text and no reply, and the labels say what the source settles. */
  readsSource: boolean
  rows: LabelledRow[]
  unlabelled: number
}

export function readLabelledFile(file: string, options: LayoutOptions = {}): LabelledFile {
  const saved = readRows(file, { isKeyColumn: isKnownColumn })
  if (saved.length === 0) throw new InputError(`${file}: the file has no rows.`)
  const keys = unique(saved.flatMap(({ value }) => Object.keys(value)))
  const problems = new Problems()
  const holdsVerdicts = (column: string): boolean => saved.some(({ value }) => isVerdictOnly(cell(value, column)))
  const layout = problems.attempt(
    () => file,
    () => layOut(keys, options, holdsVerdicts),
  )
  problems.throwIfAny()
  const { metric, columns } = layout as NonNullable<typeof layout>

  const readsSource = metric === 'verdict_accuracy' && !columns.answer
  const labelled = saved.filter(({ value }) => !isBlank(cell(value, columns.label)))
  const rows = labelled.flatMap(({ value, line }) => {
    const read = (): LabelledRow => {
      const row = toRow(value, line, { metric, columns, isTable: isTable(file) })
      return readsSource ? withSourceAsReply(row, value, columns) : row
    }
    return problems.attempt(() => `${file}:${line}`, read) ?? []
  })
  problems.throwIfAny()
  return { metric, readsSource, rows, unlabelled: saved.length - labelled.length }
}

/** Rows of one JSON file may spell a key differently. */
function cell(value: Fields, column: string | undefined): unknown {
  if (column === undefined || Object.hasOwn(value, column)) return column && value[column]
  return Object.entries(value).find(([key]) => looseName(key) === looseName(column))?.[1]
}

function toRow(value: Fields, line: number, file: { metric: Metric; columns: Columns; isTable: boolean }): LabelledRow {
  const { metric, columns } = file
  const texts = (role: Role, kind: 'text' | 'passages' | 'references'): string[] => {
    const saved = cell(value, columns[role])
    const items = [file.isTable && typeof saved === 'string' ? decodeCell(saved, kind) : saved].flat()
    if (items.some((item) => isRecord(item) || Array.isArray(item))) {
      throw new InputError(`${quoted(columns[role])} must be text or a list of texts, not ${quoted(saved)}.`)
    }
    return items.filter((item) => !isBlank(item)).map(asText)
  }
  const text = (role: Role): string | undefined => texts(role, 'text').join('\n') || undefined
  const needs: Role[] = METRICS[metric].needs
  // An empty answer or context is a case like any other, and scores 0. A key that is left out is a slip.
  const isMissing = (role: Role): boolean =>
    role === 'answer' || role === 'contexts'
      ? !file.isTable && cell(value, columns[role]) === undefined
      : texts(role, 'references').length === 0
  const missing = needs.find(isMissing)
  if (missing) throw new InputError(`the row has no ${quoted(columns[missing])}.`)
  const group = text('group')
  return {
    id: text('id'),
    line,
    group: group === undefined ? `line ${line}` : `group ${group.trim()}`,
    label: (metric === 'verdict_accuracy' ? toVerdictLabel : toQualityLabel)(cell(value, columns.label)),
    answer: text('answer') ?? '',
    question: text('question'),
    contexts: texts('contexts', 'passages'),
    references: texts('reference', 'references'),
    rubric: text('rubric') ?? '',
  }
}

/** The source stands in for the reply. One that gives no verdict leaves the matter unknown. */
function withSourceAsReply(row: LabelledRow, value: Fields, columns: Columns): LabelledRow {
  const turns = [cell(value, columns.scenario), cell(value, columns.history)].flat().filter((turn) => !isBlank(turn))
  const told = turns.map((turn) => (isRecord(turn) ? Object.values(turn).map(asText).join(' ') : asText(turn)))
  return {
    ...row,
    answer: row.contexts.join('\n\n'),
    question: [...told, row.question].join('\n'),
    label: row.label === NO_VERDICT ? 'unknown' : row.label,
  }
}
