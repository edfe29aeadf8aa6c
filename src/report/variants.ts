import type { AreaSummary } from '../summary/summary.js'
import type { Block, Cell } from './blocks.js'
import { changeCell, formatInterval } from './gate-table.js'
import { formatDuration, formatMoney, formatScore } from './numbers.js'

const HEADER = ['variant', 'metric', 'mean', 'interval', 'against the first', 'errors', 'p50', 'p95', 'a case']

export function variantBlocks({ name, variantResults }: AreaSummary): Block[] {
  if (!variantResults) return []
  const rows = variantResults.flatMap(({ name: variant, metrics, costs: { latency, costPerCase } }, position) => {
    const speedAndCost = [
      latency ? formatDuration(latency.p50Ms) : '',
      latency ? formatDuration(latency.p95Ms) : '',
      costPerCase === undefined ? '–' : formatMoney(costPerCase),
    ]
    return metrics.map((metric, index): Cell[] => [
      index > 0 ? '' : position === 0 ? `${variant} (gated)` : variant,
      metric.metric,
      formatScore(metric.mean),
      formatInterval(metric),
      changeCell(metric.change, true),
      { text: String(metric.errors), tone: metric.errors > 0 ? 'warn' : 'dim' },
      ...speedAndCost.map((text) => (index === 0 ? text : '')),
    ])
  })
  return [
    { kind: 'heading', text: `${name} › variants` },
    { kind: 'table', header: HEADER, rows, alignRight: [2, 5, 6, 7, 8] },
  ]
}
