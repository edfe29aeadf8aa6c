import type { ComponentChildren, VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import type { Summary } from '../../../summary/summary.js'
import { rerunCommand } from '../../shortfalls.js'
import { FindingMark } from '../area/analysis.js'
import { STALE_ADVICE } from '../area/stale.js'
import type { Case, CaseIndex } from '../cases/case-index.js'
import { callStatus, caseStatus } from '../cases/status.js'
import type { Route } from '../route.js'
import { Icon } from '../ui/icon.js'
import { Command, Prose, Value } from '../ui/text.js'
import { CaseHeader } from './case-header.js'
import { Claims } from './claims.js'
import { Conversation } from './conversation.js'
import { Scores } from './scores.js'
import { Waterfall } from './waterfall.js'

interface CaseViewProps {
  item: Case
  summary: Summary
  index: CaseIndex
  route: Route
  /** The call to show. By default it is the one that gave the case its status. */
  repeat: string | undefined
  backHref: string
  /** The route names it, as against its being shown for being first in the list. */
  isChosen: boolean
}

export function CaseView({ item, summary, index, route, repeat, backHref, isChosen }: CaseViewProps): VNode {
  const { area, id, calls } = item
  const status = caseStatus(item, route.metric)
  const call =
    calls.find((each) => String(each.repeat) === repeat) ??
    calls.find((each) => callStatus(each, area, route.metric) === status) ??
    calls[0]
  const { error, staleReference, spans = [], judgeSpans = [] } = call
  const findings = index.findings(item)
  const back = useRef<HTMLAnchorElement>(null)
  const pane = useRef<HTMLElement>(null)
  useLayoutEffect(() => {
    // The way back shows only in a narrow window, where the case takes the list's place.
    if (!back.current?.offsetParent) return
    scrollTo(0, 0)
    pane.current?.focus({ preventScroll: true })
  }, [isChosen])

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must take the focus
    <article class="case" ref={pane} tabIndex={0} aria-label="Open case">
      <a class="back" ref={back} href={backHref}>
        <Icon name="back" /> Back to the list
      </a>
      <CaseHeader item={item} call={call} route={route} />
      {error !== undefined && (
        <div class="error">
          <Value value={error} />
        </div>
      )}
      {call.clipped && (
        <p class="notice">
          The texts, lists and trace of this case are cut short. <code>cases.jsonl</code> has it whole.
        </p>
      )}
      <Conversation key={`${call.variant} ${call.repeat}`} call={call} />
      {findings.length > 0 && (
        <Part title="Where it went wrong">
          <ul class="findings">
            {findings.map((finding) => (
              <li key={finding.component}>
                <b>{finding.component}</b> <FindingMark finding={finding} /> <span class="dim">{finding.reason}</span>
              </li>
            ))}
          </ul>
        </Part>
      )}
      {staleReference && (
        <Part title="The reference may be stale">
          <div class="card stale">
            <p class="dim">
              <Prose text={STALE_ADVICE} />
            </p>
            <Claims label="In the knowledge base" claims={staleReference.claims} />
          </div>
        </Part>
      )}
      <Part title="Scores">
        <Scores item={item} call={call} summary={summary} leading={route.metric} />
      </Part>
      {spans.length > 0 && (
        <Part title="Trace">
          <Waterfall spans={spans} />
        </Part>
      )}
      {judgeSpans.length > 0 && (
        <Part title="The judge's calls">
          <Waterfall spans={judgeSpans} />
        </Part>
      )}
      <Part title="Run this case again">
        <Command text={rerunCommand(area.file, id, summary.configFile)} />
      </Part>
      <p class="keys dim">
        <kbd>J</kbd> next case <kbd>K</kbd> previous case <kbd>/</kbd> search
      </p>
    </article>
  )
}

function Part({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <section class="part">
      <h3>{title}</h3>
      {children}
    </section>
  )
}
