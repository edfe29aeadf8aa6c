import { unescape as unescapeUrl } from 'node:querystring'

/** With no scheme or www, only a common zone and a path tell spam.io/post from Node.js/Express. */
const URL_START =
  /https?:\/\/|(?<![\w@.-])(?:www\.|(?=(?:[a-z\d-]{1,63}\.){1,4}(?:com|org|net|edu|gov|info|io|co|ai|dev|ru|cn|uk|de)\/\w))/
/** The next URL of a list. One inside a query or an archive's path is part of this URL. */
const NEXT_URL = /(?:[,;()']{1,4}|以?及|或者?|[和与])(?:https?:|www\.)|(?<=\p{sc=Han})https?:/u
/** Runs to a space, a quote, a bracket of Markdown, Chinese punctuation, an emoji or the next URL. */
const URL_IN_TEXT = new RegExp(
  `(?:${URL_START.source})(?:(?!${NEXT_URL.source})[^\\s<>"\`|[\\]«»“”，。；：！？、（）【】《》「」\\p{Extended_Pictographic}])+`,
  'giu',
)
/** A link cites where it leads, whatever its label shows. */
const LINK_LABEL = /\[[^[\]\n]{1,500}\](?=\(https?:)/gi
const CLOSING_PUNCTUATION = ".,;:!?'’*_~…"
/** Chinese puts no space after a URL. */
const HAN_AFTER_HOST = /^((?:https?:\/\/)?[^/]*\.[a-z]{2,})\p{sc=Han}[^.]*$/iu
const HOST_AND_PATH = /^[\p{L}\d-]+(?:\.[\p{L}\d-]+)+\/\S*$/u
const TRACKING_PARAMETER = /^(?:utm_.*|gclid|fbclid|yclid)$/

/** The URLs in a text. A text that is nothing but host/path is taken for one, whatever its zone. */
export function findUrls(text: string): URL[] {
  const written = HOST_AND_PATH.test(text)
    ? [text]
    : [...text.replace(LINK_LABEL, ' ').matchAll(URL_IN_TEXT)].map(([url]) =>
        withoutPunctuation(url.replace(HAN_AFTER_HOST, '$1')),
      )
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
