import type { ComponentChildren, VNode } from 'preact'
import { type Block, type Cell, textOf } from '../../blocks.js'
import { Table } from './layout.js'

export type TableBlock = Extract<Block, { kind: 'table' }>

export function tableIn(blocks: Block[]): TableBlock | undefined {
  return blocks.find((block) => block.kind === 'table')
}

export function Toned({ cell = '' }: { cell: Cell | undefined }): VNode {
  return <span class={typeof cell === 'string' ? undefined : cell.tone}>{textOf(cell)}</span>
}

interface BlockTableProps {
  label: string
  table: TableBlock
  /** By column title: what to show in place of a cell's text. */
  drawn?: Record<string, (text: string, row: number) => ComponentChildren>
}

/** One of the terminal's tables, so that both say the same thing. */
export function BlockTable({ label, table: { header, rows, alignRight }, drawn }: BlockTableProps): VNode {
  const classOf = (column: number): string | undefined => (alignRight?.includes(column) ? 'number' : undefined)
  return (
    <Table label={label} class="unbroken">
      <thead>
        <tr>
          {header.map((title, column) =>
            title ? (
              <th key={column} class={classOf(column)}>
                {title}
              </th>
            ) : (
              <td key={column} />
            ),
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row}>
            {cells.map((cell, column) => (
              <td key={column} class={classOf(column)}>
                {drawn?.[header[column] ?? '']?.(textOf(cell), row) ?? <Toned cell={cell} />}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  )
}
