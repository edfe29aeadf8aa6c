import type { VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { asText, clip, formatCount, plural } from '../../../core/text.js'
import { formatDuration, formatMoney, formatScore } from '../../numbers.js'
import { hrefOf, type Route } from '../route.js'
import { Mark } from '../ui/badge.js'
import { Icon } from '../ui/icon.js'
import type { Case } from './case-index.js'
import { costOf, type Row } from './query.js'
import { STATUSES } from './status.js'

const PAGE_SIZE = 100
const PREVIEW_LENGTH = 160

interface CaseListProps {
  rows: Row[]
  /** The place of the open case, or -1. It decides the page too. */
  position: number
  route: Route
  moveTo: (position: number) => void
  page: number
  turnTo: (page: number) => void
}

export const pageOf = (position: number): number => Math.floor(Math.max(position, 0) / PAGE_SIZE)

export function routeTo({ area, id }: Case, route: Route): Route {
  return { ...route, in: route.area === area.name ? undefined : area.name, case: id, repeat: undefined }
}

export function CaseList({ rows, position, route, moveTo, page, turnTo }: CaseListProps): VNode {
  const list = useRef<HTMLOListElement>(null)
  const hasFocus = list.current?.contains(document.activeElement)
  const first = page * PAGE_SIZE
  const shown = rows.slice(first, first + PAGE_SIZE)
  const namesArea = rows.some(({ item }) => item.area !== rows[0]?.item.area)
  const tabStop = pageOf(position) === page ? Math.max(position, 0) : first
  useLayoutEffect(() => {
    const row = list.current?.querySelector<HTMLElement>('[tabindex="0"]')
    // The focus is also taken up when the case that held it has been closed or replaced.
    const isAdrift = document.activeElement === document.body || document.activeElement?.checkVisibility() === false
    if (hasFocus || isAdrift) row?.focus({ preventScroll: true })
    row?.scrollIntoView({ block: 'nearest' })
  }, [tabStop, rows, route.case])

  const onKeyDown = (event: KeyboardEvent): void => {
    const target = { ArrowDown: tabStop + 1, ArrowUp: tabStop - 1, Home: 0, End: rows.length - 1 }[event.key]
    if (target === undefined) return
    event.preventDefault()
    moveTo(target)
  }
  return (
    <section class="case-list" aria-label="Case list">
      <header>
        <h2 aria-live="polite">{plural(rows.length, 'case')}</h2>
        {rows.length > PAGE_SIZE && (
          <span class="pager">
            {formatCount(first + 1)}–{formatCount(first + shown.length)}
            <PageButton
              label="Previous page"
              icon="back"
              to={page - 1}
              last={pageOf(rows.length - 1)}
              turnTo={turnTo}
            />
            <PageButton label="Next page" icon="forward" to={page + 1} last={pageOf(rows.length - 1)} turnTo={turnTo} />
          </span>
        )}
        <span class="measure">{measureOf(route).title}</span>
      </header>
      <ol ref={list} onKeyDown={onKeyDown}>
        {shown.map((row, offset) => (
          <li key={offset}>
            <a
              href={hrefOf(routeTo(row.item, route))}
              tabIndex={first + offset === tabStop ? 0 : -1}
              aria-current={first + offset === position ? 'true' : undefined}
            >
              <RowText row={row} route={route} namesArea={namesArea} />
            </a>
          </li>
        ))}
      </ol>
    </section>
  )
}

function RowText({ row, route, namesArea }: { row: Row; route: Route; namesArea: boolean }): VNode {
  const { item, status } = row
  const { label, tone } = STATUSES[status]
  const isSpelt = status !== 'ok' && status !== 'low'
  return (
    <>
      <Mark tone={tone} label={label} />
      <span class="line">
        <b>{item.id}</b> {namesArea && <span class="dim">{item.area.name}</span>}
      </span>
      <span class="number">{measureOf(route).of(row)}</span>
      <span class="line dim preview">
        {isSpelt && (
          <span class={tone} aria-hidden="true">
            {label} ·{' '}
          </span>
        )}
        {clip(asText(item.calls[0].input), PREVIEW_LENGTH)}
      </span>
    </>
  )
}

/** The figure beside each case is the one that the list is sorted by. */
function measureOf({ sort, metric }: Route): { title: string; of: (row: Row) => string } {
  if (sort === 'slowest') return { title: 'latency', of: ({ latencyMs }) => formatDuration(latencyMs) }
  if (sort === 'dearest') return { title: 'cost', of: ({ item }) => formatMoney(costOf(item.calls) ?? null) }
  return { title: metric === undefined ? 'lowest score' : 'score', of: ({ score }) => formatScore(score ?? null) }
}

interface PageButtonProps extends Pick<CaseListProps, 'turnTo'> {
  label: string
  icon: 'back' | 'forward'
  to: number
  last: number
}

function PageButton({ label, icon, to, last, turnTo }: PageButtonProps): VNode {
  return (
    <button type="button" class="quiet" aria-label={label} disabled={to < 0 || to > last} onClick={() => turnTo(to)}>
      <Icon name={icon} />
    </button>
  )
}
