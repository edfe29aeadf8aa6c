import { isRecord } from '../../core/options.js'
import type { Score } from '../../core/score.js'
import { plural } from '../../core/text.js'
import { f1 } from '../arithmetic.js'
import { isText } from '../blank.js'
import { clauses, quoteSome } from '../wording.js'
import { findUrls, normaliseUrl } from './urls.js'

export type RetrievalScores = Record<'retrieval_precision' | 'retrieval_recall' | 'retrieval_f1', Score>

/** Where a search result or a LangChain document keeps its name. */
const NAME_FIELDS = ['id', 'url', 'source', 'link', 'href']

/** The names that one source goes by: ids as they are, URLs normalised. None when it has no name. */
export function sourceNames(source: unknown): string[] {
  if (typeof source === 'number') return [String(source)]
  if (isText(source) || source instanceof URL) {
    const [url] = findUrls(String(source))
    return [url ? normaliseUrl(url) : String(source).normalize().trim()]
  }
  if (!isRecord(source)) return []
  const holders = isRecord(source.metadata) ? [source, source.metadata] : [source]
  return holders.flatMap((holder) => NAME_FIELDS.flatMap((field) => sourceNames(holder[field])))
}

/** Overlap of sets. `retrieved` has the names of each source; a source counts once, under a gold name if it has one. */
export function retrievalScores(retrieved: string[][], goldNames: string[]): RetrievalScores {
  const gold = new Set(goldNames)
  const got = new Set(retrieved.map((names) => names.find((name) => gold.has(name)) ?? (names[0] as string)))
  if (gold.size === 0 || got.size === 0) {
    const value = Number(gold.size === got.size)
    const reason = clauses(
      got.size === 0 ? 'retrieved nothing' : `retrieved ${quoteSome([...got])}`,
      gold.size === 0 ? 'no source was expected' : `expected ${quoteSome([...gold])}`,
    )
    return {
      retrieval_precision: { value, reason },
      retrieval_recall: { value, reason },
      retrieval_f1: { value, reason },
    }
  }

  const extra = [...got].filter((name) => !gold.has(name))
  const missed = [...gold].filter((name) => !got.has(name))
  const hits = got.size - extra.length
  const surplus = extra.length > 0 && `not expected: ${quoteSome(extra)}`
  const lacking = missed.length > 0 && `not retrieved: ${quoteSome(missed)}`
  const found = `${hits} of ${plural(gold.size, 'expected source')} retrieved`
  return {
    retrieval_precision: {
      value: hits / got.size,
      reason: clauses(`${hits} of ${got.size} retrieved were expected`, surplus),
    },
    retrieval_recall: { value: hits / gold.size, reason: clauses(found, lacking) },
    retrieval_f1: { value: f1(hits, extra.length, missed.length), reason: clauses(found, lacking, surplus) },
  }
}
