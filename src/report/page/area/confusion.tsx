import type { VNode } from 'preact'
import { sum, unique } from '../../../core/collections.js'
import type { MetricSummary } from '../../../summary/summary.js'
import { casesHref } from '../route.js'
import { Section, Table } from '../ui/layout.js'

export function Confusion({ metric: { area, metric, confusion = {} } }: { metric: MetricSummary }): VNode {
  const rows = Object.entries(confusion).map(([expected, counts]) => ({
    expected,
    counts: new Map(Object.entries(counts)),
    total: sum(Object.values(counts)),
  }))
  // The expected labels lead in the rows' order, so that right answers lie on the diagonal.
  const labels = unique([...rows.map(({ expected }) => expected), ...rows.flatMap(({ counts }) => [...counts.keys()])])
  return (
    <Section title={`Confusion in ${metric}`} hint="Boxed cells agree with what was expected.">
      <Table label={`Confusion in ${metric}`} class="confusion">
        <thead>
          <tr>
            <th>expected ↓ got →</th>
            {labels.map((label) => (
              <th key={label}>{label.replaceAll('_', ' ')}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ expected, counts, total }) => (
            <tr key={expected}>
              <th scope="row">{expected.replaceAll('_', ' ')}</th>
              {labels.map((actual) => {
                const count = counts.get(actual)
                return (
                  <td key={actual} class={actual === expected ? 'agrees' : 'differs'}>
                    {count && (
                      <a
                        href={casesHref({ area, metric, expected, actual })}
                        style={{ '--share': count / total }}
                        aria-label={`${count}: expected ${expected}, got ${actual}`}
                      >
                        {count}
                      </a>
                    )}
                  </td>
                )
              })}
            </tr>
          ))}
        </tbody>
      </Table>
    </Section>
  )
}
