import type { VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import type { PageSummary } from '../html/page-data.js'
import { AreaView } from './area/area-view.js'
import type { CaseIndex } from './cases/case-index.js'
import { CasesView } from './cases/cases-view.js'
import { Overview } from './overview/overview.js'
import { TopBar } from './top-bar.js'
import { useRoute } from './use-route.js'

interface AppProps {
  summary: PageSummary
  /** Left out while the cases are still being read, or when `fault` says why they could not be. */
  index?: CaseIndex
  fault?: string
}

export function App({ summary, index, fault }: AppProps): VNode {
  const [route, replace] = useRoute()
  const view = route.view === 'areas' || route.view === 'cases' ? route.view : 'overview'
  const main = useRef<HTMLElement>(null)
  const place = view === 'areas' ? `area ${route.area}` : view
  const shown = useRef(place)
  useLayoutEffect(() => {
    if (shown.current === place) return
    shown.current = place
    scrollTo(0, 0)
    // The link that was followed may be gone, and the keyboard would start again from the top bar.
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true })
  }, [place])

  return (
    <>
      <TopBar summary={summary} view={view} caseCount={index?.count} />
      <main ref={main} tabIndex={-1} class={`view-${view}`}>
        {view === 'overview' && <Overview summary={summary} />}
        {view === 'areas' && <AreaView summary={summary} name={route.area} index={index} />}
        {view === 'cases' &&
          (index ? (
            <CasesView summary={summary} index={index} route={route} replace={replace} />
          ) : (
            <p class="empty">{fault ?? 'Reading the cases…'}</p>
          ))}
      </main>
    </>
  )
}
