import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { groupBy } from '../../../core/collections.js'
import { plural } from '../../../core/text.js'
import type { MetricSummary, Summary } from '../../../summary/summary.js'
import { type Cell, textOf } from '../../blocks.js'
import { gateTable, VERDICT_TONES } from '../../gate-table.js'
import { areaHref, casesHref } from '../route.js'
import { Badge } from '../ui/badge.js'
import { Toned, tableIn } from '../ui/blocks.js'
import { Axis, Interval } from '../ui/interval.js'
import { Section, Table } from '../ui/layout.js'

/** The columns of the terminal's table that stand beside the chart. */
const FIGURES = ['mean', 'interval', 'threshold', 'n', 'change', 'errors']

interface GateChartProps {
  summary: Summary
  metrics: MetricSummary[]
  /** On an area's own page, every metric shows and the area is not named. */
  isOneArea?: boolean
}

export function GateChart({ summary, metrics, isOneArea }: GateChartProps): VNode | null {
  const [showsAll, setShowsAll] = useState(false)
  const gatedAreas = new Set(metrics.filter(({ threshold }) => threshold !== null).map(({ area }) => area))
  const leading = metrics.filter(({ area, threshold }) => isOneArea || threshold !== null || !gatedAreas.has(area))
  const shown = showsAll ? metrics : leading
  const table = tableIn(gateTable({ ...summary, metrics: shown }))
  if (!table) return null
  const figures = FIGURES.filter((title) => table.header.includes(title))
  const cellOf = (metric: MetricSummary, title: string): Cell =>
    table.rows[shown.indexOf(metric)]?.[table.header.indexOf(title)] ?? ''
  const confidence = summary.confidence.toLocaleString('en', { style: 'percent', maximumFractionDigits: 4 })
  const toggle = leading.length < metrics.length && (
    <label>
      <input type="checkbox" checked={showsAll} onChange={() => setShowsAll(!showsAll)} />
      Show {plural(metrics.length - leading.length, 'tracked metric')}
    </label>
  )

  return (
    <Section
      title="Metrics"
      hint={`A metric passes when its ${confidence} lower bound, the left end of the bar, reaches the upright line.`}
      action={toggle}
    >
      <Table label="Metrics" class="gate stacks">
        <thead>
          <tr>
            {!isOneArea && <th>area</th>}
            <th>metric</th>
            <th>verdict</th>
            <th class="chart">
              <Axis />
            </th>
            {figures.map((title) => (
              <th key={title} class="number">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        {[...groupBy(shown, ({ area }) => area)].map(([area, rows]) => (
          <tbody key={area}>
            {rows.map((row, position) => (
              <tr key={row.metric}>
                {!isOneArea && position === 0 && (
                  <th scope="rowgroup" rowSpan={rows.length}>
                    <a href={areaHref(area)}>{area}</a>
                  </th>
                )}
                <th scope="row">
                  <a href={casesHref({ area, metric: row.metric })}>{row.metric}</a>
                </th>
                <td class="verdict-cell">
                  <Badge verdict={row.verdict} />
                </td>
                <td class="chart">
                  <Interval {...row} tone={VERDICT_TONES[row.verdict]} />
                </td>
                {figures.map((title) => (
                  <td key={title} class="number" data-label={textOf(cellOf(row, title)) ? title : undefined}>
                    <Toned cell={cellOf(row, title)} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        ))}
      </Table>
    </Section>
  )
}
