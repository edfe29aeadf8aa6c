import { isRecord } from '../core/options.js'
import { isBlank, isText } from '../metrics/blank.js'
import { retrievalScores, sourceNames } from '../metrics/sources/retrieval.js'
import { findUrls } from '../metrics/sources/urls.js'
import { EMPTY_REPLY } from '../metrics/wording.js'
import { wrongArgument } from './arguments.js'
import { defineMatcher } from './definition.js'
import type { Subject } from './subject.js'

const LIST_MARKER = /^\s*(?:[-*•]|\d{1,3}[.)])\s+/
const ID = /^[\p{L}\d_./-]+$/u
const CODE_FENCE = /^```[a-z]*\n|```$/g

export const matcher = defineMatcher({
  metrics: ['retrieval_precision', 'retrieval_recall', 'retrieval_f1'],
  takesList: true,
  prepare(expected: string | readonly (string | number)[]) {
    const sources: unknown[] = [expected].flat()
    if (!sources.every((source) => isText(source) || Number.isFinite(source))) {
      throw wrongArgument('sources', 'a list of ids or URLs', expected)
    }
    const gold = sources.flatMap(sourceNames)
    return {
      min: { retrieval_f1: 0.5 },
      score(subject) {
        const retrieved = sourcesIn(subject)
        if (retrieved) return retrievalScores(retrieved.map(namesOf), gold)
        return { retrieval_precision: EMPTY_REPLY, retrieval_recall: EMPTY_REPLY, retrieval_f1: EMPTY_REPLY }
      },
    }
  },
})

/** A list as it is, else a reply's contexts, else the URLs or lines of its text. Nothing for an empty reply. */
function sourcesIn({ reply, data }: Subject): unknown[] | undefined {
  const listed =
    data === undefined ? (reply.contexts ?? jsonList(reply.text.trim().replace(CODE_FENCE, ''))) : listIn(data)
  if (listed) return listed.filter((source) => typeof source !== 'string' || !isBlank(source))
  if (isBlank(reply.text)) return undefined
  const lines = reply.text
    .split('\n')
    .filter(isText)
    .map((line) => line.replace(LIST_MARKER, '').trim())
  const urls = findUrls(reply.text)
  // Ids listed next to URLs were retrieved too, and dropping them would raise the precision.
  const isBareList = lines.every((line) => ID.test(line) || (!/\s/.test(line) && findUrls(line).length === 1))
  return urls.length === 0 || isBareList ? lines : urls
}

/** A tool's result reaches the trace as JSON text. */
function jsonList(text: string): unknown[] | undefined {
  try {
    return /^\s*[[{]/.test(text) ? listIn(JSON.parse(text)) : undefined
  } catch {
    return undefined
  }
}

/** A step may return its sources bare, or wrapped as in `{ results: [...] }`. */
function listIn(data: unknown): unknown[] {
  if (Array.isArray(data)) return data
  const lists = isRecord(data) ? Object.values(data).filter(Array.isArray) : []
  return lists.length === 1 ? (lists[0] as unknown[]) : [data]
}

function namesOf(source: unknown): string[] {
  const names = sourceNames(source)
  if (names.length > 0) return names
  throw wrongArgument(
    'a retrieved source',
    'an id, a URL, or an object with id, url or source (also in metadata)',
    source,
  )
}
