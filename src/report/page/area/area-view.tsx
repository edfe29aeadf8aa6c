import { Fragment, type VNode } from 'preact'
import { plural } from '../../../core/text.js'
import type { AreaSummary, GateVerdict, Summary } from '../../../summary/summary.js'
import { VERDICT_TONES } from '../../gate-table.js'
import type { CaseIndex } from '../cases/case-index.js'
import { GateChart } from '../overview/gate-chart.js'
import { areaHref, casesHref } from '../route.js'
import { Mark } from '../ui/badge.js'
import { Analysis } from './analysis.js'
import { Confusion } from './confusion.js'
import { Costs } from './costs.js'
import { Slices } from './slices.js'
import { StaleReferences } from './stale.js'
import { Variants } from './variants.js'

const WORST_FIRST: GateVerdict[] = ['fail', 'inconclusive', 'partial', 'pass']

export function AreaView({ summary, name, index }: { summary: Summary; name?: string; index?: CaseIndex }): VNode {
  const { areas } = summary
  const area =
    areas.find((each) => each.name === name) ?? areas.find((each) => verdictOf(summary, each) === 'fail') ?? areas[0]
  if (!area) return <h1 class="empty">No area ran.</h1>
  const metrics = summary.metrics.filter((metric) => metric.area === area.name)
  return (
    <>
      <nav class="area-nav" aria-label="Areas">
        {areas.map((each) => {
          const verdict = verdictOf(summary, each)
          return (
            <a key={each.name} href={areaHref(each.name)} aria-current={each === area ? 'page' : undefined}>
              <Mark tone={VERDICT_TONES[verdict]} label={verdict} />
              <span class="line">{each.name}</span>
            </a>
          )
        })}
      </nav>
      <div class="area" key={area.name}>
        <header class="title">
          <div>
            <h1>{area.name}</h1>
            <p class="hint">{factsOf(area).join(' · ')}</p>
          </div>
          <a class="button" href={casesHref({ area: area.name })}>
            See its cases
          </a>
        </header>
        <GateChart summary={summary} metrics={metrics} isOneArea />
        {area.analysis && <Analysis area={area.name} analysis={area.analysis} />}
        <Variants area={area} />
        <Slices metrics={metrics} />
        {metrics.map((metric) => (
          <Fragment key={metric.metric}>{metric.confusion && <Confusion metric={metric} />}</Fragment>
        ))}
        {index && <StaleReferences area={area} index={index} />}
        <Costs area={area} />
      </div>
    </>
  )
}

/** A problem in the area's file, such as a broken budget or a regression, outranks its metrics. */
function verdictOf({ metrics, problems, areas }: Summary, area: AreaSummary): GateVerdict {
  const names = (message: string, { name }: AreaSummary): boolean => message.startsWith(`${name}:`)
  const isAtFault = problems.some(
    ({ message, file }) => names(message, area) || (file === area.file && !areas.some((each) => names(message, each))),
  )
  if (isAtFault) return 'fail'
  if (area.state === 'not_run') return 'partial'
  const verdicts = metrics.filter((metric) => metric.area === area.name).map(({ verdict }) => verdict)
  return WORST_FIRST.find((verdict) => verdicts.includes(verdict)) ?? 'tracked'
}

function factsOf({ state, casesRun, cases, repeats, file, dataset, agent, judge }: AreaSummary): string[] {
  const size = plural(cases, 'case')
  const ran = {
    complete: size,
    stopped: `stopped early after ${casesRun} of ${size}`,
    partial: `${Math.floor(casesRun)} of ${size} ran`,
    not_run: 'not run',
  }[state]
  const facts = [ran, repeats > 1 && `${repeats} repeats`, file, (dataset.file ?? dataset.remoteId) && dataset.name]
  return [...facts, agent && `agent: ${agent}`, judge && `judge: ${judge}`].flatMap((fact) => fact || [])
}
