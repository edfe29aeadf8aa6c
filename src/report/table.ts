import { createRequire } from 'node:module'
import colors from 'picocolors'
import { type Cell, type Tone, textOf } from './blocks.js'
import { terminalText } from './escape.js'

const PAINTS = { good: colors.green, warn: colors.yellow, bad: colors.red, dim: colors.dim }

export function paint(text: string, tone: Tone | undefined): string {
  return tone ? PAINTS[tone](text) : text
}

/** Aligned columns for a terminal. Cells are escaped here; `alignRight` lists column indexes. */
export function renderTable(rows: Cell[][], options: { header?: string[]; alignRight?: number[] } = {}): string {
  const header = options.header ? [options.header.map((text): Cell => ({ text, tone: 'dim' }))] : []
  const cells = [...header, ...rows].map((row) =>
    row.map((cell) => {
      const text = terminalText(textOf(cell))
      return { text: paint(text, typeof cell === 'string' ? undefined : cell.tone), width: displayWidth(text) }
    }),
  )
  const widths: number[] = []
  for (const row of cells) {
    for (const [column, { width }] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, width)
  }
  const renderRow = (row: (typeof cells)[number]): string =>
    row
      .map(({ text, width }, column) => {
        const padding = ' '.repeat((widths[column] ?? 0) - width)
        return options.alignRight?.includes(column) ? padding + text : text + padding
      })
      .join('  ')
      .trimEnd()
  return cells.map(renderRow).join('\n')
}

// string-width is slow to load, and Latin, Cyrillic and line-drawing characters are all one column wide.
function displayWidth(text: string): number {
  if (/^[ -\u02FF\u0370-\u0482\u2010-\u2027\u2190-\u22FF\u2500-\u25FC]*$/.test(text)) return text.length
  return (createRequire(import.meta.url)('string-width') as typeof import('string-width')).default(text)
}
