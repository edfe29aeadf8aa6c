import type { CaseRecord, StaleReference } from '../core/record.js'
import type { ScoreDetail } from '../core/score.js'

type Graded = ScoreDetail & { value: number }

/** Below this cosine two texts are about different things, by word overlap and by current embeddings alike. */
const SAME_SUBJECT = 0.3
/** A bare number, name or menu path: too short to resemble an answer, or to be recognised in an article. */
const BARE_WORDS = 3

/**
 * Flags an answer that the knowledge base supports, that is on the subject, and that loses against a reference which
 * the knowledge base no longer gives. It reads only what the case recorded, so it costs no request.
 */
export function findStaleReference({ reply, scores, details = {} }: CaseRecord): StaleReference | undefined {
  // Metrics are told apart by their details, because a suite may rename them.
  const graded = Object.entries(details).flatMap(([metric, detail]): Graded[] => {
    const outcome = scores[metric]
    return outcome?.status === 'scored' && outcome.step === undefined ? [{ ...detail, value: outcome.value }] : []
  })
  const support = graded.find(({ checkedAgainst, value }) => checkedAgainst === 'contexts' && value === 1)?.claims
  if (!reply || !support) return undefined

  const relevancy = graded.find(({ checkedAgainst }) => checkedAgainst === 'question')?.value
  for (const comparison of graded) {
    if (typeof comparison.checkedAgainst !== 'object' || !departs(comparison)) continue
    const { reference } = comparison.checkedAgainst
    const similarity = isBare(reference) ? undefined : comparison.similarity
    if (isOffSubject([relevancy, similarity]) || isStillGiven(reference, comparison, reply.contexts)) continue
    return { reference, answer: reply.text, claims: support }
  }
  return undefined
}

/** It says something in place of what the reference says, or mostly goes beyond it. An omission or a remark is less. */
function departs({ claims = [], missed = [] }: ScoreDetail): boolean {
  const beyond = claims.filter((claim) => !claim.supported).length
  return (beyond > 0 && missed.length > 0) || beyond > claims.length / 2
}

/** Either sign is enough, because a good answer may share few words with its question. */
function isOffSubject(signs: (number | undefined)[]): boolean {
  const known = signs.filter((sign) => sign !== undefined)
  return known.length > 0 && Math.max(...known) < SAME_SUBJECT
}

/** Word for word, because a changed number or menu path leaves all the other words in place. */
function isStillGiven(reference: string, { missed = [] }: ScoreDetail, contexts: string[] = []): boolean {
  const sources = contexts.map(spaced)
  const isQuoted = (text: string): boolean => !isBare(text) && sources.some((source) => source.includes(spaced(text)))
  // A model words the missed facts in its own way, so the reference's sentences are tried too.
  const sentences = reference.split(/(?<=[.!?])\s+|(?<=[。！？])|\n/).filter((text) => wordsOf(text).length > 0)
  return [missed, sentences].some((facts) => facts.length > 0 && facts.every(isQuoted))
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\p{sc=Han}|\d+(?:[.,]\d+)*|(?:(?!\p{sc=Han})\p{L})+/gu) ?? []
}

const isBare = (text: string): boolean => wordsOf(text).length <= BARE_WORDS
const spaced = (text: string): string => ` ${wordsOf(text).join(' ')} `
