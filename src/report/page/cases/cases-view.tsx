import type { VNode } from 'preact'
import { useMemo, useRef, useState } from 'preact/hooks'
import type { Summary } from '../../../summary/summary.js'
import { CaseView } from '../case/case-view.js'
import { casesHref, QUERY_KEYS, type Route, withoutCase } from '../route.js'
import type { ReplaceRoute } from '../use-route.js'
import type { Case, CaseIndex } from './case-index.js'
import { CaseList, pageOf, routeTo } from './case-list.js'
import { narrowingsOf } from './filters.js'
import { listRows, type Row, searchRows } from './query.js'
import { Toolbar } from './toolbar.js'
import { useShortcuts } from './use-shortcuts.js'

interface CasesViewProps {
  summary: Summary
  index: CaseIndex
  route: Route
  replace: ReplaceRoute
}

/** The list beside the open case. In a narrow window it is one or the other. */
export function CasesView({ summary, index, route, replace }: CasesViewProps): VNode {
  const listKeys = QUERY_KEYS.filter((key) => key !== 'q').map((key) => route[key])
  const listed = useMemo(() => listRows(route, summary, index), listKeys)
  const rows = useMemo(() => searchRows(listed, route.q), [listed, route.q])
  const isChosen = route.case !== undefined
  // Going back to the list keeps the place in it.
  const last = useRef<{ rows: Row[]; open?: Case }>({ rows, open: rows[0]?.item })
  const resting = last.current.rows === rows ? last.current.open : rows[0]?.item
  const open = isChosen ? index.find(route.in ?? route.area ?? '', route.case ?? '', route.variant) : resting
  last.current = { rows, open }
  const position = rows.findIndex(({ item }) => item === open)

  // The list shows the page of the open case, until it is turned by hand.
  const [turned, setTurned] = useState({ rows, open, page: pageOf(position) })
  const page = turned.rows === rows && turned.open === open ? turned.page : pageOf(position)
  const moveTo = (target: number): void => {
    const row = rows[target]
    if (row) replace(routeTo(row.item, route))
  }
  const closed = withoutCase(route)
  useShortcuts({
    KeyJ: () => moveTo(position + 1),
    KeyK: () => moveTo(position - 1),
    Slash: () => document.getElementById('search')?.focus(),
    Escape: () => replace(closed),
  })

  return (
    <div class={isChosen ? 'cases has-open' : 'cases'}>
      <h1 class="unseen">Cases</h1>
      <Toolbar summary={summary} route={route} narrowings={narrowingsOf(route, summary, index)} replace={replace} />
      {index.hasClipped && (
        <p class="notice">
          This run is large. Every case is here, but long texts are clipped, and search sees only what is shown.{' '}
          <code>cases.jsonl</code> has them whole.
        </p>
      )}
      <div class="panes">
        <CaseList
          rows={rows}
          position={position}
          route={route}
          moveTo={moveTo}
          page={page}
          turnTo={(to) => setTurned({ rows, open, page: to })}
        />
        {open ? (
          <CaseView
            key={JSON.stringify([open.area.name, open.id])}
            item={open}
            summary={summary}
            index={index}
            route={routeTo(open, route)}
            isChosen={isChosen}
            repeat={route.repeat}
            backHref={casesHref(closed)}
          />
        ) : (
          <p class="empty">
            {isChosen ? `This run has no case "${route.case}".` : 'No case matches.'}{' '}
            <a href={casesHref({})}>Show all cases</a>
          </p>
        )}
      </div>
    </div>
  )
}
