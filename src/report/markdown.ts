import type { Block, Cell } from './blocks.js'
import { markdownText, terminalText } from './escape.js'

export function renderMarkdown(blocks: Block[]): string {
  return `${blocks.map(renderBlock).join('\n\n')}\n`
}

function renderBlock(block: Block): string {
  switch (block.kind) {
    case 'heading':
      return `### ${markdownText(block.text)}`
    case 'line':
      return markdownText(block.text.trim())
    case 'command':
      return `    ${terminalText(block.text)}`
    case 'link':
      return `[${markdownText(block.label)}](<${new URL(block.url).href}>)`
    case 'table': {
      const rule = block.header.map((_, column) => (block.alignRight?.includes(column) ? '--:' : '---'))
      return [block.header.map(renderCell), rule, ...block.rows.map((row) => row.map(renderCell))]
        .map((row) => `| ${row.join(' | ')} |`)
        .join('\n')
    }
  }
}

function renderCell(cell: Cell): string {
  if (typeof cell === 'string') return markdownText(cell)
  const text = markdownText(cell.text)
  if (text === '') return text
  if (cell.monospace) return `<code>${text}</code>`
  return cell.tone === 'bad' || cell.tone === 'warn' ? `**${text}**` : text
}
