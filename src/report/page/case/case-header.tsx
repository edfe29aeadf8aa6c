import type { VNode } from 'preact'
import type { PageRecord } from '../../html/page-data.js'
import { formatDuration, formatMoney } from '../../numbers.js'
import type { Case } from '../cases/case-index.js'
import { costOf } from '../cases/query.js'
import { callStatus, STATUSES } from '../cases/status.js'
import { areaHref, casesHref, hrefOf, type Route } from '../route.js'
import { Mark } from '../ui/badge.js'

export function CaseHeader({ item, call, route }: { item: Case; call: PageRecord; route: Route }): VNode {
  const { area, id, calls } = item
  const { origin, group, tags = [], latencyMs, reused } = call
  const cost = costOf([call])
  const facts = [
    origin && `${origin.file}:${origin.line}`,
    group !== undefined && `group ${group}`,
    formatDuration(latencyMs),
    cost !== undefined && `cost ${formatMoney(cost)}`,
    reused && 'reply from an earlier run',
  ]
  return (
    <header class="case-header">
      <div class="title">
        <h2>{id}</h2>
        <Mark {...STATUSES[callStatus(call, area)]} isSpelt />
      </div>
      <p class="hint">
        <a href={areaHref(area.name)}>{area.name}</a> · {facts.filter(Boolean).join(' · ')}
        {tags.map((tag) => (
          <a key={tag} class="tag" href={casesHref({ area: area.name, slice: `tag: ${tag}` })}>
            {tag}
          </a>
        ))}
      </p>
      {area.variants && (
        <nav class="switch" aria-label="Variants">
          {area.variants.map((variant) => (
            <a key={variant} href={hrefOf({ ...route, variant })} aria-current={variant === item.variant}>
              {variant}
            </a>
          ))}
        </nav>
      )}
      {calls.length > 1 && (
        <nav class="switch" aria-label="Repeats">
          {calls
            .toSorted((a, b) => a.repeat - b.repeat)
            .map((each) => (
              <a
                key={each.repeat}
                href={hrefOf({ ...route, repeat: String(each.repeat) })}
                aria-current={each === call}
              >
                <Mark {...STATUSES[callStatus(each, area, route.metric)]} /> repeat {each.repeat + 1}
              </a>
            ))}
        </nav>
      )}
    </header>
  )
}
