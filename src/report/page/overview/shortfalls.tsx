import type { VNode } from 'preact'
import type { AreaSummary, MetricSummary, Summary } from '../../../summary/summary.js'
import { whereToLook } from '../../analysis.js'
import { formatScore } from '../../numbers.js'
import { areaHref, casesHref } from '../route.js'
import { Badge } from '../ui/badge.js'
import { Section, useSome } from '../ui/layout.js'
import { Prose } from '../ui/text.js'

const METRICS_SHOWN = 4
const CASES_SHOWN = 3

/** The metrics that fail the build, each with why, its worst cases and where to go next. */
export function Shortfalls({ summary: { metrics, areas, halt } }: { summary: Summary }): VNode | null {
  const short = (['fail', 'inconclusive'] as const).flatMap((kind) => metrics.filter(({ verdict }) => verdict === kind))
  const [shown, more] = useSome(short, METRICS_SHOWN)
  if (halt || short.length === 0) return null
  return (
    <Section title="What to look at first">
      <div class="shortfalls">
        {shown.map((metric, position) => (
          <Shortfall key={position} metric={metric} area={areas.find(({ name }) => name === metric.area)} />
        ))}
      </div>
      {more}
    </Section>
  )
}

function Shortfall({ metric: summary, area: plan }: { metric: MetricSummary; area: AreaSummary | undefined }): VNode {
  const { area, metric, verdict, explanation = '', worst } = summary
  const analysis = plan?.analysis
  return (
    <article class="card shortfall">
      <header>
        <h3>
          <span class="dim">{area} ›</span> {metric}
        </h3>
        <Badge verdict={verdict} />
      </header>
      <p>
        <Prose text={explanation} />{' '}
        {analysis && analysis.unexplained < analysis.failing && <strong>{whereToLook(analysis)}</strong>}
      </p>
      <ul>
        {worst.slice(0, CASES_SHOWN).map(({ id, value, preview, reason }) => (
          <li key={id}>
            <a href={casesHref({ area, metric, case: id })}>
              <span class="number">{formatScore(value)}</span>
              <span class="line">
                <b>{id}</b> {preview}
              </span>
              <span class="line dim">{reason}</span>
            </a>
          </li>
        ))}
      </ul>
      <footer>
        <a href={casesHref({ area, metric, show: 'failing' })}>Failing cases</a>
        <a href={areaHref(area)}>{analysis ? 'Error analysis and slices' : 'The area in detail'}</a>
      </footer>
    </article>
  )
}
