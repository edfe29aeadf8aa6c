import type { VNode } from 'preact'
import type { AreaSummary } from '../../../summary/summary.js'
import { costBlocks, costLine } from '../../costs.js'
import { formatDuration, formatMoney } from '../../numbers.js'
import { casesHref } from '../route.js'
import { BlockTable, tableIn } from '../ui/blocks.js'
import { Section } from '../ui/layout.js'
import { Prose } from '../ui/text.js'

export function Costs({ area: { name, costs, budgets = {} } }: { area: AreaSummary }): VNode | null {
  if (!costs.latency) return null
  const table = tableIn(costBlocks(costs))
  const limits = [
    ...(budgets.p95LatencyMs === undefined ? [] : [`p95 ${formatDuration(budgets.p95LatencyMs)}`]),
    ...(budgets.costPerCase === undefined ? [] : [`${formatMoney(budgets.costPerCase)} a case`]),
  ]
  const hint = <Prose text={costLine(costs) + (limits.length > 0 ? ` · budget: ${limits.join(', ')}` : '')} />
  const slowest = <a href={casesHref({ area: name, sort: 'slowest' })}>See the slowest cases</a>
  return (
    <Section title="Cost and latency" hint={hint} action={slowest}>
      {table && <BlockTable label="Cost and latency by step" table={table} drawn={{ time: timeShare }} />}
    </Section>
  )
}

function timeShare(percent: string): VNode {
  return (
    <div class="beside">
      <span class="meter">{percent && <i style={{ width: percent }} />}</span>
      <span class="percent">{percent}</span>
    </div>
  )
}
