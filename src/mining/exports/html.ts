import type { parseDocument } from 'htmlparser2'

type Document = ReturnType<typeof parseDocument>
type Node = Document['children'][number]
export type Element = Extract<Node, { attribs: unknown }>

const MAX_DEPTH = 200
const BLOCK_TAG = /^(?:p|div|li|tr|td|th|h[1-6]|figcaption|summary)$/
const BLOCK_EDGE = '\uFFFF'

export function hasClass(element: Element, name: string): boolean {
  return ` ${element.attribs.class} `.includes(` ${name} `)
}

/** The outermost elements under `parent` that pass the test, in document order. */
export function findAll(parent: Document | Element, test: (element: Element) => boolean, depth = 0): Element[] {
  if (depth > MAX_DEPTH) return []
  return parent.children.flatMap((node) => {
    if (!('attribs' in node)) return []
    return test(node) ? node : findAll(node, test, depth + 1)
  })
}

export function child(parent: Element | undefined, className: string): Element | undefined {
  return parent?.children.find((node): node is Element => 'attribs' in node && hasClass(node, className))
}

/** What a browser shows, with a line for each block. */
export function shownText(parent: Document | Element): string {
  const lines = flatten(parent, 0).split(BLOCK_EDGE)
  return lines.flatMap((line) => line.trim() || []).join('\n')
}

function flatten(parent: Document | Element, depth: number): string {
  if (depth > MAX_DEPTH) return ''
  const parts = parent.children.map((node) => {
    if (node.type === 'text') return node.data
    if (node.type !== 'tag' || hasClass(node, 'media_wrap')) return ''
    if (node.name === 'br') return '\n'
    const inner = flatten(node, depth + 1)
    return BLOCK_TAG.test(node.name) ? BLOCK_EDGE + inner + BLOCK_EDGE : inner
  })
  return parts.join('')
}
