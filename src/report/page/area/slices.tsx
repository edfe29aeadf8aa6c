import type { VNode } from 'preact'
import { groupBy } from '../../../core/collections.js'
import { formatCount } from '../../../core/text.js'
import type { MetricSummary, Slice } from '../../../summary/summary.js'
import { formatInterval } from '../../gate-table.js'
import { formatScore } from '../../numbers.js'
import { sliceKey } from '../cases/filters.js'
import { casesHref } from '../route.js'
import { Interval } from '../ui/interval.js'
import { Section, Table, useSome } from '../ui/layout.js'

const SLICES_SHOWN = 12

/** A row for each slice, the weakest under the first metric on top, and a column for each metric. */
export function Slices({ metrics }: { metrics: MetricSummary[] }): VNode | null {
  // A tag that every case has would only repeat the metric.
  const sliced = metrics.filter(({ slices, n, mean }) => slices.some((slice) => slice.n < n || slice.mean !== mean))
  const all = sliced.flatMap(({ slices }) => slices.toSorted((a, b) => (a.mean ?? 0) - (b.mean ?? 0)))
  const [rows, more] = useSome([...groupBy(all, sliceKey)], SLICES_SHOWN)
  if (rows.length === 0) return null
  return (
    <Section title="Slices" hint="Weakest first. Slices are not gated, and a small one has a wide interval.">
      <Table label="Slices" class="slices">
        <thead>
          <tr>
            <th>slice</th>
            {sliced.map(({ metric }) => (
              <th key={metric}>{metric}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([key, cells]) => (
            <tr key={key}>
              <th scope="row">
                <span class="dim">{cells[0]?.by}:</span> {cells[0]?.name}
              </th>
              {sliced.map((metric) => (
                <SliceCell
                  key={metric.metric}
                  metric={metric}
                  slice={cells.find((cell) => metric.slices.includes(cell))}
                />
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
      {more}
    </Section>
  )
}

function SliceCell({ metric: { area, metric, threshold }, slice }: { metric: MetricSummary; slice?: Slice }): VNode {
  if (!slice) return <td />
  const isShort = threshold !== null && slice.upper !== null && slice.upper < threshold
  return (
    <td>
      <a class="slice" href={casesHref({ area, metric, slice: sliceKey(slice) })}>
        <b>{formatScore(slice.mean)}</b>
        <Interval {...slice} threshold={threshold} tone={isShort ? 'bad' : undefined} />
        <span class="dim">
          {formatInterval(slice)} · n {formatCount(slice.n)}
        </span>
      </a>
    </td>
  )
}
