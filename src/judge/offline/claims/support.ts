import { unique } from '../../../core/collections.js'
import type { Claim } from '../../../core/judge.js'
import type { Term } from '../text/terms.js'
import { findConflict } from './conflicts.js'
import type { Source } from './source.js'
import type { Statement } from './statements.js'

const MAX_EVIDENCE_LENGTH = 400

/** Supported when `minShare` of the claim's terms and all its numbers are in the source, and nothing conflicts. */
export function checkSupport({ text, terms }: Statement, source: Source, minShare: number): Claim {
  const absent = terms.filter((term) => !source.has(term.key))
  const numbers = absent.filter((term) => term.kind === 'number')
  const passage = source.closest(terms)[0]?.passage
  if (!passage || 1 - absent.length / terms.length < minShare) return unsupported(text, absent)
  if (numbers.length > 0) return unsupported(text, numbers)
  const evidence = passage.text.slice(0, MAX_EVIDENCE_LENGTH)
  const conflict = findConflict(terms, passage)
  if (conflict) return { text, supported: false, reason: conflict, evidence }
  return {
    text,
    supported: true,
    reason: `${terms.length - absent.length} of ${terms.length} key words found`,
    evidence,
  }
}

function unsupported(text: string, absent: Term[]): Claim {
  const words = unique(absent.map((term) => term.word)).slice(0, 6)
  return { text, supported: false, reason: `not in the source: ${words.join(', ')}` }
}
