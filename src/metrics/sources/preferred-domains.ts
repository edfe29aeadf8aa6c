import { unique } from '../../core/collections.js'
import type { Score } from '../../core/score.js'
import { plural } from '../../core/text.js'
import { clauses, codeSpan, listSome } from '../wording.js'
import { hostOf, normaliseUrl, parseUrl } from './urls.js'

export const DEFAULT_PASS_SHARE = 0.4

/** Reads nature.com, https://www.nature.com/, .edu, *.gov.uk or президент.рф. A path is not a domain. */
export function parseDomain(text: string): string | undefined {
  const url = parseUrl(text.trim().replace(/^\*?\./, ''))
  const isHostOnly = url?.pathname === '/' && !url.search && !url.username && /^[\w.-]+$/.test(url.hostname)
  return isHostOnly ? hostOf(url) : undefined
}

/** The share of distinct pages whose host is one of `domains` or under one, and whether it reaches `passAt`. */
export function preferredDomains(
  urls: URL[],
  domains: string[],
  passAt: number,
): Record<'preferred_domains' | 'preferred_domains_pass', Score> {
  // Citing one good page five times must not outweigh a bad one.
  const pages = [...new Map(urls.map((url) => [normaliseUrl(url), hostOf(url)]))].map(([page, host]) => ({
    page,
    host,
    domain: domains.find((domain) => host === domain || host.endsWith(`.${domain}`) || domain === `www.${host}`),
  }))
  if (pages.length === 0) {
    const none = { value: 0, reason: 'cites no URL' }
    return { preferred_domains: none, preferred_domains_pass: none }
  }

  const others = pages.filter(({ domain }) => domain === undefined)
  const preferred = pages.length - others.length
  const share = preferred / pages.length
  const count = `${preferred} of ${plural(pages.length, 'URL')} on preferred domains`
  const reason = clauses(count, others.length > 0 && `others: ${listSome(unique(others.map(({ host }) => host)))}`)
  const lines = pages.map(
    ({ page, domain }) => `- ${codeSpan(page)}: ${domain ? `preferred (${codeSpan(domain)})` : 'not preferred'}`,
  )
  return {
    preferred_domains: { value: share, reason, detail: { notes: [count, '', ...lines].join('\n') } },
    preferred_domains_pass: { value: Number(share >= passAt), reason: `${reason}; passes from a share of ${passAt}` },
  }
}
