import type * as Yaml from 'yaml'
import type { Reading } from '../formats/format.js'
import { keepSpelling, layOutYaml, YAML_OPTIONS, yaml } from '../formats/yaml.js'
import type { Fields } from '../values.js'
import { appendLines, differences, leadUpTo, type RowEdits, type Splice } from './splice.js'

const NO_FOLDING = { lineWidth: 0, aliasDuplicateObjects: false }

export function spliceYaml(source: string, { changed, added }: RowEdits, reading: Reading): Splice[] {
  const { rows, list } = layOutYaml(source, reading)
  const splices = changed.flatMap((change) => {
    const row = rows[change.index]
    return row ? [patch(source, row.node, change)] : []
  })
  return added.length === 0 ? splices : [...splices, append(source, added, list, rows.length > 0)]
}

/** Writes the one row again, with its comments and quoting. */
function patch(source: string, node: Yaml.ParsedNode, { before, after }: RowEdits['changed'][number]): Splice {
  const [start] = node.range
  const end = start + source.slice(start, node.range[1]).trimEnd().length
  const margin = ' '.repeat(leadUpTo(source, start).length)
  const row = source.slice(start, node.range[1])
  const document = yaml().parseDocument((margin + row).replace(/\r\n?/g, '\n'), YAML_OPTIONS)
  keepSpelling(document)
  const comments = commentsIn(document)
  for (const [path, value] of differences(before, after)) {
    // A value that comes through an anchor belongs to other rows too, so this row gets its own copy.
    const [key = ''] = path
    if (path.length > 1 && !yaml().isCollection(document.getIn(path.slice(0, -1)))) document.set(key, after[key])
    else if (value === undefined) document.deleteIn(path)
    else document.setIn(path, value)
  }
  // The comments of a removed field move to the top of its row.
  const kept = commentsIn(document)
  const lost = comments.filter((comment) => !kept.includes(comment))
  if (document.contents && lost.length > 0) document.contents.commentBefore = lost.join('\n')
  const written = document.toString({
    lineWidth: 0,
    verifyAliasOrder: false,
    flowCollectionPadding: /[[{] /.test(row),
    indentSeq: !/^( *)\S.*:\s*\n\1- /m.test(margin + row),
  })
  return { start, end, text: indented(written, margin).trim() }
}

function commentsIn(document: Yaml.Document): string[] {
  const comments: string[] = []
  yaml().visit(document, {
    Node(_key, { commentBefore, comment }) {
      comments.push(...[commentBefore, comment].flatMap((text) => text || []))
    },
  })
  return comments
}

function append(source: string, rows: Fields[], list: Yaml.YAMLSeq.Parsed | undefined, hasRows: boolean): Splice {
  const write = (value: unknown): string => yaml().stringify(value, NO_FOLDING).replace(/\n$/, '')
  if (!list) return appendLines(source, hasRows ? rows.map((row) => `---\n${write(row)}`) : [write(rows)])
  const [start, end] = list.range
  const lead = leadUpTo(source, start)
  if (!list.flow) {
    const text = `${/[\r\n]/.test(source[end - 1] ?? '') ? '' : '\n'}${indented(write(rows), lead)}\n`
    return { start: end, end, text }
  }
  const last = list.items.at(-1)
  if (!last) return { start, end, text: lead.trim() ? `\n${indented(write(rows), '  ')}` : write(rows) }
  const at = last.range[1]
  return { start: at, end: at, text: rows.map((row) => `, ${JSON.stringify(row)}`).join('') }
}

function indented(text: string, margin: string): string {
  return text.replace(/(^|\n)(?=[^\n])/g, `$1${margin}`)
}
