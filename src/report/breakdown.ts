import { unique } from '../core/collections.js'
import type { MetricSummary } from '../summary/summary.js'
import type { Block } from './blocks.js'
import { formatInterval } from './gate-table.js'
import { formatScore } from './numbers.js'

/** One table for an area: a row for each slice and a column for each metric. */
export function sliceBlocks(metrics: MetricSummary[]): Block[] {
  const sliced = metrics.filter(({ slices }) => slices.length > 0)
  const columns = sliced.map(({ slices }) => new Map(slices.map((slice) => [`${slice.by}: ${slice.name}`, slice])))
  const rows = unique(columns.flatMap((column) => [...column.keys()]))
    .sort()
    .map((label) => [
      label,
      ...columns.map((column) => {
        const slice = column.get(label)
        return slice ? `${formatScore(slice.mean)} (${formatInterval(slice)}, n ${slice.n})` : ''
      }),
    ])
  return rows.length > 0 ? [{ kind: 'table', header: ['slice', ...sliced.map(({ metric }) => metric)], rows }] : []
}

export function confusionBlocks({ metric, confusion }: MetricSummary): Block[] {
  if (!confusion) return []
  const actual = unique(Object.values(confusion).flatMap(Object.keys)).sort()
  const rows = Object.entries(confusion).map(([expected, counts]) => [
    expected,
    ...actual.map((label) => (Object.hasOwn(counts, label) ? String(counts[label]) : '')),
  ])
  const header = [`${metric}: expected ↓, got →`, ...actual]
  return [{ kind: 'table', header, rows, alignRight: actual.map((_, index) => index + 1) }]
}
