import { unique } from '../core/collections.js'
import { termsOf } from '../judge/offline/text/terms.js'
import { MARK } from './masking/find.js'

/** The share of content words, by Jaccard, from which two requests are the same one. */
const SAME = 0.8
/** How many earlier texts a word leads to. It keeps the work linear when every request uses the same few words. */
const MAX_LEADS = 50
const GREETING =
  /(?<!\p{L})(?:hi|hello|hey|please|thanks|good (?:morning|afternoon|evening)|здравствуйте|привет|добр\p{L}{1,2} (?:день|вечер|утро)|подскажите|пожалуйста|спасибо)(?!\p{L})|[你您]好|请问|谢谢/giu

/** Groups the items whose texts say nearly the same, each group and its items in their first order. */
export function nearDuplicates<Item>(items: readonly Item[], textOf: (item: Item) => string): Item[][] {
  const termSets = items.map((item) => termSet(textOf(item)))
  const frequency = new Map<string, number>()
  for (const terms of termSets) for (const term of terms) frequency.set(term, (frequency.get(term) ?? 0) + 1)

  const groups: { terms: Set<string>; items: Item[] }[] = []
  const groupsByTerm = new Map<string, typeof groups>()
  for (const [at, item] of items.entries()) {
    const terms = termSets[at] as Set<string>
    // Two sets that overlap this much must share one of their rarest words.
    const rarest = [...terms]
      .sort((a, b) => (frequency.get(a) ?? 0) - (frequency.get(b) ?? 0) || (a < b ? -1 : 1))
      .slice(0, terms.size - Math.ceil(terms.size * SAME) + 1)
    const leads = unique(rarest.flatMap((term) => groupsByTerm.get(term) ?? []))
    const group = leads.find((lead) => isSame(lead.terms, terms)) ?? { terms, items: [] }
    if (group.items.push(item) > 1) continue
    groups.push(group)
    for (const term of rarest) {
      const led = groupsByTerm.get(term) ?? []
      if (led.push(group) > MAX_LEADS) led.shift()
      groupsByTerm.set(term, led)
    }
  }
  return groups.map((group) => group.items)
}

/** "Prints" and "does not print" stay apart. */
function termSet(text: string): Set<string> {
  const terms = termsOf(text.replace(MARK, ' ').replace(GREETING, ' ')).map(({ key, polarity }) =>
    polarity === 'denied' ? `-${key}` : key,
  )
  return new Set(terms.length > 0 ? terms : [text])
}

/** Stops at the first word too many that `b` lacks, which for most pairs comes early. */
function isSame(a: Set<string>, b: Set<string>): boolean {
  let shared = a.size
  for (const term of a) {
    if (!b.has(term)) shared--
    if (shared / (a.size + b.size - shared) < SAME) return false
  }
  return true
}
