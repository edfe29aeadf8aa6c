import { useLayoutEffect, useState } from 'preact/hooks'
import { hrefOf, parseRoute, type Route } from './route.js'

export type ReplaceRoute = (route: Route) => void

/** Links add to the browser's history. Typing and stepping through cases replace its last entry. */
export function useRoute(): [Route, ReplaceRoute] {
  const [route, setRoute] = useState(() => parseRoute(location.hash))
  useLayoutEffect(() => {
    const follow = (): void => setRoute(parseRoute(location.hash))
    addEventListener('hashchange', follow)
    return () => removeEventListener('hashchange', follow)
  }, [])
  const replace = (next: Route): void => {
    setRoute(next)
    history.replaceState(null, '', hrefOf(next))
  }
  return [route, replace]
}
