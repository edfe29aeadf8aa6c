import type * as Yaml from 'yaml'
import { InputError, messageOf } from '../../core/errors.js'
import { isRecord } from '../../core/options.js'
import { looseName, quoted } from '../values.js'
import { LIST_KEYS, loadParser, type Reading, type Row, secondList } from './format.js'

export interface YamlLayout {
  rows: (Row & { node: Yaml.ParsedNode })[]
  /** The last list of rows. Left out when each row is a document of its own. */
  list?: Yaml.YAMLSeq.Parsed
}

export const yaml = (): typeof Yaml => loadParser('yaml')

/** The core schema even under a `%YAML 1.1` line, so that `no` and dates stay text. */
export const YAML_OPTIONS = { schema: 'core', merge: true } as const
const PROSE_KEYS = ['input', 'question', 'reference']
const TEXT_KEYS = ['id', 'group', 'area', 'tags', ...PROSE_KEYS]

export function parseYaml(text: string, reading: Reading): Row[] {
  return layOutYaml(text, reading).rows.map(({ value, line }) => ({ value, line }))
}

export function layOutYaml(text: string, { name, problems, isKeyColumn }: Reading): YamlLayout {
  const { LineCounter, parseAllDocuments, isMap, isSeq, isScalar } = yaml()
  const lineCounter = new LineCounter()
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line
  const layout: YamlLayout = { rows: [] }

  // Lone carriage returns become line feeds in place, so that offsets still point into `text`.
  const source = text.replace(/\r(?!\n)/g, '\n')
  for (const document of parseAllDocuments(source, { ...YAML_OPTIONS, lineCounter, prettyErrors: false })) {
    const [fault] = [...document.errors, ...document.warnings]
    if (fault) {
      const hint = 'Indent with plain spaces, and quote text that holds ": " or starts with punctuation.'
      throw new InputError(`${name}:${lineAt(fault.pos[0])}: not valid YAML: ${fault.message}. ${hint}`)
    }
    keepSpelling(document, (offset, cause) => problems.add(`${name}:${lineAt(offset)}`, cause))
    const { contents } = document
    if (!contents || (isScalar(contents) && contents.value === null)) continue

    const mayWrap = isMap(contents) && !contents.items.some(({ key }) => isKeyColumn?.(String(key)))
    const keys = mayWrap ? LIST_KEYS.filter((key) => isSeq(contents.get(key))) : []
    if (mayWrap && keys.length === 0 && LIST_KEYS.some((key) => contents.has(key) && !contents.get(key))) continue
    if (keys.length > 1) throw new InputError(`${name}: ${keys.map(quoted).join(' and ')} are both lists of rows.`)
    for (const { key, value } of keys[0] && isMap(contents) ? contents.items : []) {
      // A mapping with an anchor is there for the rows to refer to.
      const isRow = (item: unknown): boolean =>
        isMap(item) && !item.anchor && item.items.some((pair) => isKeyColumn?.(String(pair.key)))
      if (String(key) !== keys[0] && isSeq(value) && value.items.some(isRow)) {
        problems.add(`${name}:${lineAt(key.range[0])}`, secondList(String(key)))
      }
    }
    const list = keys[0] ? document.get(keys[0]) : contents
    const data = toData(document, name)
    const values: unknown[] = isSeq(list) ? (keys[0] ? data[keys[0]] : data) : [data]
    layout.list = isSeq(list) ? (list as Yaml.YAMLSeq.Parsed) : undefined
    for (const [index, node] of (layout.list?.items ?? [contents]).entries()) {
      const value = values[index]
      const line = lineAt(node.range[0])
      if (isRecord(value)) layout.rows.push({ value, line, node })
      else if (value !== null) problems.add(`${name}:${line}`, `a row must be a mapping, not ${quoted(value)}.`)
    }
  }
  return layout
}

function toData(document: Yaml.Document, name: string): ReturnType<Yaml.Document['toJS']> {
  try {
    // The default of 100 would refuse a file whose cases all share one anchor.
    return document.toJS({ maxAliasCount: 100_000 })
  } catch (error) {
    throw new InputError(`${name}: not valid YAML: ${messageOf(error)}`)
  }
}

/** Undoes what YAML does to text typed without quotes: 007 read as 7, and "order #5" cut off at the sign. */
export function keepSpelling(document: Yaml.Document, report?: (offset: number, cause: string) => void): void {
  const { visit, isPair, isScalar } = yaml()
  visit(document, {
    Pair(_key, { key, value }) {
      if (value !== null || !isScalar(key)) return
      report?.(key.range?.[0] ?? 0, `${quoted(key.value)} is read as a key. Inside { }, quote text that has a comma.`)
    },
    Scalar(_key, node, ancestors) {
      const { value, source = '', comment, type, range } = node
      if (type !== 'PLAIN') return
      const key = (): string => looseName(String(ancestors.findLast(isPair)?.key))
      if (typeof value === 'number' && String(value) !== source) {
        const isCode = /^(?:\+|-?0[\dox])/.test(source) || (/^-?\d+$/.test(source) && !Number.isSafeInteger(value))
        if (isCode || TEXT_KEYS.includes(key()) || key().includes('version'))
          Object.assign(node, { value: source, format: undefined })
      }
      if (comment && (PROSE_KEYS.includes(key()) ? /^\S/ : /^\d/).test(comment)) {
        const fix = 'Put the text in quotes, or a space after "#" if it is a comment.'
        report?.(range?.[0] ?? 0, `YAML drops ${quoted(`#${comment}`)} as a comment. ${fix}`)
      }
    },
  })
}
