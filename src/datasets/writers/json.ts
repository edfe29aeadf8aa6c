import type { Edit } from 'jsonc-parser'
import { InputError } from '../../core/errors.js'
import type { Reading } from '../formats/format.js'
import { jsonc, layOutJson } from '../formats/json.js'
import { parseJsonl } from '../formats/jsonl.js'
import { appendLines, differences, leadUpTo, lineExtents, type RowEdits, type Splice } from './splice.js'

export function spliceJsonl(source: string, { changed, added }: RowEdits, reading: Reading): Splice[] {
  const rows = changed.length > 0 ? parseJsonl(source, reading) : []
  const lines = changed.length > 0 ? lineExtents(source) : []
  const splices = changed.map((change) => patch(source, lines[(rows[change.index]?.line ?? 0) - 1], change))
  return [
    ...splices,
    appendLines(
      source,
      added.map((row) => JSON.stringify(row)),
    ),
  ]
}

export function spliceJson(source: string, { changed, added }: RowEdits, reading: Reading): Splice[] {
  const { rows, listStart } = layOutJson(source, reading)
  const splices = changed.map((change) => patch(source, rows[change.index], change))
  if (added.length === 0) return splices
  const last = rows.at(-1)
  if (listStart === undefined) {
    if (last) throw new InputError(`${reading.name}: to add cases, put the one that it holds in a list: [ … ].`)
    return [appendLines(source, [JSON.stringify(added, null, 2)])]
  }
  const lead = last ? leadUpTo(source, last.start) : '  '
  const margin = lead.trim() === '' ? `\n${lead}` : ''
  const indent = last ? indentOf(source, last) : '  '
  const texts = added.map((row) => margin + JSON.stringify(row, null, indent).replaceAll('\n', margin || '\n'))
  if (!last) return [{ start: listStart + 1, end: listStart + 1, text: `${texts.join(',')}\n` }]

  // A comment after the last row stays beside it.
  const [comment = '', comma] = /^[ \t]*(,)?[ \t]*\/\/.*/.exec(source.slice(last.end)) ?? []
  const at = last.end + comment.length
  const text = (comment && !margin ? '\n' : '') + texts.join(',')
  return [...splices, { start: last.end, end: last.end, text: comma ? '' : ',' }, { start: at, end: at, text }]
}

/** Rewrites only the values that differ, so that comments, spacing and long numbers in the row stay. */
function patch(
  source: string,
  extent: Omit<Splice, 'text'> = { start: 0, end: 0 },
  change: RowEdits['changed'][number],
): Splice {
  const { modify, applyEdits } = jsonc()
  const indent = indentOf(source, extent)
  const lead = /^\s*/.exec(leadUpTo(source, extent.start))?.[0] ?? ''
  const formattingOptions = indent ? { insertSpaces: !indent.includes('\t'), tabSize: indent.length } : undefined
  let text = lead + source.slice(extent.start, extent.end)
  for (const [path, value] of differences(change.before, change.after)) {
    const edits = value === undefined ? removalAmongComments(text, path) : undefined
    text = applyEdits(text, edits ?? modify(text, path, value, { formattingOptions }))
  }
  return { start: extent.start, end: extent.end, text: text.slice(lead.length) }
}

/** The library's own removal takes the comments around a property along. This takes only it and one comma. */
function removalAmongComments(text: string, path: string[]): Edit[] | undefined {
  const { parseTree, findNodeAtLocation, visit } = jsonc()
  const commas: number[] = []
  let hasComments = false
  visit(text, {
    onSeparator: (sign, offset) => sign === ',' && commas.push(offset),
    onComment: () => {
      hasComments = true
    },
  })
  const root = hasComments ? parseTree(text) : undefined
  const property = root && findNodeAtLocation(root, path)?.parent
  if (!property?.parent) return undefined
  const end = property.offset + property.length
  const { offset, length } = property.parent
  const comma =
    commas.find((at) => at >= end && at < offset + length) ??
    commas.findLast((at) => at > offset && at < property.offset)
  const isAlone = /^[ \t]*,?[ \t]*[\r\n]/.test(text.slice(end))
  const start = isAlone ? text.slice(0, property.offset).search(/(?:\r?\n)?[ \t]*$/) : property.offset
  const cuts = [{ offset: start, length: end - start }, ...(comma === undefined ? [] : [{ offset: comma, length: 1 }])]
  return cuts.map((cut) => ({ ...cut, content: '' }))
}

/** One step of the row's indentation: empty for a row on one line. */
function indentOf(source: string, { start, end }: Omit<Splice, 'text'>): string {
  const row = source.slice(start, end)
  const inner = /[\r\n]([ \t]+)\S/.exec(row)?.[1] ?? ''
  return inner.slice(/[\r\n]([ \t]*)\}$/.exec(row)?.[1]?.length ?? 0)
}
