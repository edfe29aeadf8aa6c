import { isRecord } from '../../core/options.js'

/** Telegram allows 16 levels of blocks, each a few levels of JSON. */
const MAX_DEPTH = 200
const BLOCK_KEYS = ['title', 'text', 'block', 'blocks', 'items', 'rows', 'cells', 'caption']

/** Flattens `text`: a string, or strings mixed with entities. People who are mentioned by name join `names`. */
export function inlineText(node: unknown, names: Set<string>, depth = 0): string {
  if (typeof node === 'string') return node
  if (depth > MAX_DEPTH) return ''
  if (Array.isArray(node)) return node.map((part) => inlineText(part, names, depth + 1)).join('')
  if (!isRecord(node)) return ''
  // A rich text's parts are in its one list, whatever the key.
  const text = inlineText(node.text ?? Object.values(node).find(Array.isArray), names, depth + 1)
  if (node.type === 'mention_name') names.add(text)
  return text
}

/** Flattens `rich_message`, a tree of paragraphs, lists, quotes and tables, to one line a block. */
export function blockLines(node: unknown, names: Set<string>, depth = 0): string[] {
  if (depth > MAX_DEPTH) return []
  if (Array.isArray(node)) return node.flatMap((block) => blockLines(block, names, depth + 1))
  if (!isRecord(node)) return []
  return BLOCK_KEYS.flatMap((key) =>
    key === 'text' || key === 'title' ? inlineText(node[key], names) || [] : blockLines(node[key], names, depth + 1),
  )
}
