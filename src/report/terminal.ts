import colors from 'picocolors'
import type { Block } from './blocks.js'
import { terminalText } from './escape.js'
import { paint, renderTable } from './table.js'

export function renderTerminal(blocks: Block[]): string {
  return blocks.map(renderBlock).join('\n')
}

function renderBlock(block: Block): string {
  switch (block.kind) {
    case 'heading':
      return `\n${colors.bold(paint(terminalText(block.text), block.tone))}`
    case 'line':
      return `  ${paint(terminalText(block.text), block.tone)}`
    case 'command':
      return `  ${colors.cyan(terminalText(block.text))}`
    case 'link':
      return `  ${terminalText(`${block.label}: ${block.url}`)}`
    case 'table':
      return renderTable(block.rows, block).replace(/^/gm, '  ')
  }
}
