import { unescape as unescapeUrl } from 'node:querystring'

/** Runs to a space, a quote, a bracket of Markdown, Chinese punctuation, or the start of the next URL in a list. */
const URL_IN_TEXT =
  /(?:https?:\/\/|(?<![\w@.-])www\.)(?:(?![,;()']{1,4}(?:https?:|www\.))[^\s<>"`|[\]«»“”，。；：！？、（）【】《》「」])+/giu
const CLOSING_PUNCTUATION = ".,;:!?'’*_~…"
/** Chinese puts no space after a URL. */
const HAN_AFTER_HOST = /^((?:https?:\/\/)?[^/]*\.[a-z]{2,})\p{sc=Han}[^.]*$/iu
const HOST_AND_PATH = /^[\p{L}\d-]+(?:\.[\p{L}\d-]+)+\/\S*$/u
const TRACKING_PARAMETER = /^(?:utm_.*|gclid|fbclid|yclid)$/

/** The URLs in a text. With neither a scheme nor www, only a text that is nothing but host/path is taken for one. */
export function findUrls(text: string): URL[] {
  const written = HOST_AND_PATH.test(text)
    ? [text]
    : [...text.matchAll(URL_IN_TEXT)].map(([url]) => withoutPunctuation(url.replace(HAN_AFTER_HOST, '$1')))
  return written.flatMap((url) => parseUrl(url) ?? [])
}

export function parseUrl(text: string): URL | undefined {
  const absolute = /^https?:\/\//i.test(text) ? text : `https://${text}`
  return URL.canParse(absolute) ? new URL(absolute) : undefined
}

export function hostOf(url: URL): string {
  return url.hostname.replace(/\.$/, '')
}

/** One spelling for one page: no scheme, www, trailing slash, tracking parameters or fragment, and a sorted query. */
export function normaliseUrl(url: URL): string {
  const host = hostOf(url).replace(/^www\./, '') + (url.port && `:${url.port}`)
  const query = [...url.searchParams].filter(([name]) => !TRACKING_PARAMETER.test(name)).map((pair) => pair.join('='))
  // In a single-page application the fragment is the page.
  const route = /^#[/!]/.test(url.hash) ? url.hash : ''
  return (
    host + unescapeUrl(url.pathname).replace(/\/$/, '') + (query.length > 0 ? `?${query.sort().join('&')}` : '') + route
  )
}

/** Drops what ends the sentence, but keeps the bracket of /wiki/Mercury_(planet). */
function withoutPunctuation(url: string): string {
  let depth = 0
  let end = 0
  for (; end < url.length; end++) {
    if (url[end] === '(') depth++
    else if (url[end] === ')' && depth-- === 0) break
  }
  while (CLOSING_PUNCTUATION.includes(url[end - 1] as string)) end--
  return url.slice(0, end)
}
