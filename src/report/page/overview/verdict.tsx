import type { VNode } from 'preact'
import { sum, unique } from '../../../core/collections.js'
import { plural } from '../../../core/text.js'
import { sumMoney } from '../../../cost/money.js'
import { VERDICT_TONES } from '../../gate-table.js'
import { RESUME_HINT } from '../../headline.js'
import type { PageSummary } from '../../html/page-data.js'
import { formatDuration, formatMoney } from '../../numbers.js'
import { Icon } from '../ui/icon.js'
import { useSome } from '../ui/layout.js'
import { Prose, Value } from '../ui/text.js'

export function Verdict({ summary }: { summary: PageSummary }): VNode {
  const { status, halt, links = [] } = summary
  const tone = VERDICT_TONES[status]
  const [problems, more] = useSome([...(halt ? [halt] : []), ...summary.problems], 10)
  return (
    <>
      <div class="verdict">
        <span class={`seal ${tone}`}>
          <Icon name={status === 'partial' ? status : tone} />
        </span>
        <div>
          <h1>
            <Prose text={summary.headline} />
          </h1>
          <p class="hint">{runFacts(summary).join(' · ')}</p>
        </div>
        <div class="links">
          {links
            .filter(({ url }) => /^https?:\/\//i.test(url))
            .map(({ label, url }) => (
              <a key={url} class="button" href={url} target="_blank" rel="noreferrer">
                {label} ↗
              </a>
            ))}
        </div>
      </div>
      {problems.length > 0 && (
        <ul class="problems" aria-label="Problems">
          {problems.map(({ message }, position) => (
            <li key={position}>
              <Icon name="bad" />
              <Value value={message} />
            </li>
          ))}
        </ul>
      )}
      {more}
      {halt && (
        <p class="after">
          <Prose text={RESUME_HINT} />
        </p>
      )}
    </>
  )
}

function runFacts({ areas, startedAt, durationMs }: PageSummary): string[] {
  const spent = sumMoney(areas.map(({ costs }) => costs.spentInAll))
  const counts = areas.map(({ casesRun }) => casesRun).filter((count) => count > 0)
  const judges = unique(areas.flatMap(({ judge }) => judge ?? []))
  return [
    `${plural(Math.round(sum(counts)), 'case')} in ${plural(counts.length, 'area')}`,
    new Date(startedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }),
    formatDuration(durationMs),
    ...(spent === undefined ? [] : [`spent ${formatMoney(spent)}`]),
    ...(judges.length > 0 ? [`judge: ${judges.join(', ')}`] : []),
  ]
}
