import type { VNode } from 'preact'
import { plural } from '../../../core/text.js'
import type { Comparison, MetricChange } from '../../../summary/comparison/compare.js'
import { changeCell } from '../../gate-table.js'
import { formatScore } from '../../numbers.js'
import { casesHref } from '../route.js'
import { Toned } from '../ui/blocks.js'
import { Icon } from '../ui/icon.js'
import { Interval } from '../ui/interval.js'
import { Section, Table } from '../ui/layout.js'

const FLIPS_SHOWN = 3
const ORDER = ['regressed', 'improved', 'noise']

interface ChangesProps {
  title: string
  comparison: Comparison
  since: 'baseline' | 'previous'
}

export function Changes({ title, comparison: { changes, notes }, since }: ChangesProps): VNode {
  const moved = changes
    .filter(({ flipped }) => flipped.length > 0)
    .sort((a, b) => ORDER.indexOf(a.verdict) - ORDER.indexOf(b.verdict))
  const reach = Math.max(0.05, ...moved.flatMap(({ lower, upper }) => [-lower, upper]))
  const place = (delta: number): number => 0.5 + delta / reach / 2
  const still = changes.length - moved.length
  return (
    <Section
      title={title}
      hint={still > 0 && `No case moved in ${still} of ${plural(changes.length, 'compared metric')}.`}
    >
      {moved.length > 0 && (
        <Table label={title} class="changes stacks">
          <thead>
            <tr>
              <th>metric</th>
              <th>mean</th>
              <th class="chart centred">worse · better</th>
              <th>change</th>
              <th>fell</th>
              <th>rose</th>
            </tr>
          </thead>
          <tbody>
            {moved.map((change, position) => (
              <tr key={position}>
                <th scope="row">
                  <span class="dim">{change.area} ›</span> {change.metric}
                  {!change.gated && <span class="dim"> (not gated)</span>}
                </th>
                <td class="figure" data-label="mean">
                  {formatScore(change.before)} → {formatScore(change.after)}
                </td>
                <td class="chart">
                  <Interval
                    lower={place(change.lower)}
                    mean={place(change.delta)}
                    upper={place(change.upper)}
                    threshold={0.5}
                    tone={({ regressed: 'bad', improved: 'good', noise: 'dim' } as const)[change.verdict]}
                  />
                </td>
                <td class="figure" data-label="change">
                  <Toned cell={changeCell(change, true)} />
                </td>
                <Flips change={change} moved="worse" since={since} />
                <Flips change={change} moved="better" since={since} />
              </tr>
            ))}
          </tbody>
        </Table>
      )}
      {notes.map((note) => (
        <p key={note} class="after warn">
          {note}
        </p>
      ))}
    </Section>
  )
}

function Flips({ change, moved, since }: { change: MetricChange; moved: 'worse' | 'better'; since: string }): VNode {
  const { area, metric, flipped } = change
  const flips = flipped.filter(({ before, after }) => after < before === (moved === 'worse'))
  const route = { area, metric, moved, since }
  const count = plural(change[moved], 'case')
  if (flips.length === 0) return <td class="dim">–</td>
  return (
    <td data-label={moved === 'worse' ? 'fell' : 'rose'}>
      <div class="flips">
        <a href={casesHref(route)}>
          <Icon name={moved === 'worse' ? 'down' : 'up'} />
          {flips.length < change[moved] ? `top ${flips.length} of ${count}` : count}
        </a>
        {flips.slice(0, FLIPS_SHOWN).map(({ id, before, after }) => (
          <a key={id} class="tag" href={casesHref({ ...route, case: id })} title={`${id}: ${before} → ${after}`}>
            {id}
          </a>
        ))}
      </div>
    </td>
  )
}
