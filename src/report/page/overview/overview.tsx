import type { VNode } from 'preact'
import type { PageSummary } from '../../html/page-data.js'
import { noteBlocks } from '../../notes.js'
import { areaHref } from '../route.js'
import { Icon } from '../ui/icon.js'
import { Section } from '../ui/layout.js'
import { Prose } from '../ui/text.js'
import { Changes } from './changes.js'
import { GateChart } from './gate-chart.js'
import { Shortfalls } from './shortfalls.js'
import { Verdict } from './verdict.js'

export function Overview({ summary }: { summary: PageSummary }): VNode {
  const { baseline, previous, metrics } = summary
  const notes = noteBlocks(summary).filter((block) => block.kind === 'line')
  const cautions = notes.filter(({ tone }) => tone === 'warn')
  const facts = notes.filter(({ tone }) => tone !== 'warn')
  return (
    <>
      <Verdict summary={summary} />
      {cautions.length > 0 && (
        <ul class="cautions">
          {cautions.map(({ text }) => (
            <Caution
              key={text}
              text={text}
              area={summary.areas.find(({ name }) => text.startsWith(`${name}:`))?.name}
            />
          ))}
        </ul>
      )}
      <Shortfalls summary={summary} />
      <GateChart summary={summary} metrics={metrics} />
      {baseline && <Changes title="Against the baseline" comparison={baseline} since="baseline" />}
      {previous && <Changes title="Since the previous run" comparison={previous} since="previous" />}
      <Section title="About this run">
        <ul class="facts">
          {facts.map(({ text }) => (
            <li key={text}>{text}</li>
          ))}
          {!baseline && !summary.shard && (
            <li>
              <Prose text="There is no baseline. Save one with `npx evalbound baseline` to see what later runs change." />
            </li>
          )}
          <li>
            Run {summary.runId}, seed {summary.seed}
          </li>
        </ul>
      </Section>
    </>
  )
}

function Caution({ text, area }: { text: string; area: string | undefined }): VNode {
  return (
    <li>
      <Icon name="warn" />
      <p>
        <Prose text={text} /> {area !== undefined && <a href={areaHref(area)}>Open {area}</a>}
      </p>
    </li>
  )
}
