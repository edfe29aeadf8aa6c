/** The keys that decide which cases are listed, and in what order. */
export const QUERY_KEYS = [
  'area',
  'variant',
  'metric',
  'show',
  'slice',
  'expected',
  'actual',
  'blame',
  'moved',
  'since',
  'q',
  'sort',
] as const

/** `case` is the open case, `in` its area, and `repeat` the call shown. */
const KEYS = ['view', ...QUERY_KEYS, 'in', 'case', 'repeat'] as const

/** All the state of the page. It lives in the URL's hash, so every view can be linked to and gone back to. */
export type Route = Partial<Record<(typeof KEYS)[number], string>>

export function parseRoute(hash: string): Route {
  const params = new URLSearchParams(hash.replace(/^#/, ''))
  return Object.fromEntries(KEYS.filter((key) => params.has(key)).map((key) => [key, params.get(key)]))
}

export function hrefOf(route: Route): string {
  const pairs = KEYS.flatMap((key) => (route[key] === undefined ? [] : [[key, route[key]]]))
  return `#${new URLSearchParams(pairs.length > 0 ? pairs : { view: 'overview' })}`
}

export function withoutCase(route: Route): Route {
  return { ...route, in: undefined, case: undefined, repeat: undefined }
}

export function casesHref(route: Route): string {
  return hrefOf({ view: 'cases', ...route })
}

export function areaHref(area: string): string {
  return hrefOf({ view: 'areas', area })
}
