import { isScore } from '../core/options.js'
import { isBlank } from '../metrics/blank.js'
import { DEFAULT_PASS_SHARE, parseDomain, preferredDomains } from '../metrics/sources/preferred-domains.js'
import { findUrls } from '../metrics/sources/urls.js'
import { EMPTY_REPLY } from '../metrics/wording.js'
import { textsArgument, wrongArgument } from './arguments.js'
import { defineMatcher } from './definition.js'
import { textsOf } from './subject.js'

export interface DomainOptions {
  /** The share from which `preferred_domains_pass` is 1. The default is 0.4. */
  passAt?: number
}

export const matcher = defineMatcher({
  metrics: ['preferred_domains', 'preferred_domains_pass'],
  options: { passAt: ['a share above 0 and up to 1', (value) => isScore(value) && value > 0] },
  takesList: true,
  prepare(expected: string | readonly string[], { passAt = DEFAULT_PASS_SHARE }: DomainOptions) {
    const domains = textsArgument('domains', expected).map((text) => {
      const domain = parseDomain(text)
      if (!domain) throw wrongArgument('a domain', 'a host name with no path, such as nature.com', text)
      return domain
    })
    return {
      min: { preferred_domains: passAt },
      score: (subject) =>
        isBlank(subject.reply.text)
          ? { preferred_domains: EMPTY_REPLY, preferred_domains_pass: EMPTY_REPLY }
          : preferredDomains(textsOf(subject).flatMap(findUrls), domains, passAt),
    }
  },
})
