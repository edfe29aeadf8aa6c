import { SELF_REPORT } from '../reading/knowledge-cues.js'
import type { Utterance } from '../reading/utterances.js'
import { splitSentences } from '../text/sentences.js'
import { type Term, termsOf } from '../text/terms.js'

export interface Statement {
  text: string
  terms: Term[]
}

export function toStatement(text: string): Statement {
  return { text, terms: termsOf(text) }
}

/** Every sentence of a source, whatever it does. */
export function sentencesOf(text: string): Statement[] {
  return splitSentences(text).map(toStatement)
}

/** In "I have been there" the speaker is part of what is claimed, and no source mentions the speaker. */
const SPEAKER: Term = { key: '(speaker)', word: '(speaker)', kind: 'word', polarity: 'positive', clause: -1 }

/** What a reply asserts: not its questions, courtesies, abstentions or bare lead-ins. */
export function claimsIn(utterances: Utterance[]): Statement[] {
  return utterances.flatMap(({ act, text, plain }) => {
    const terms = act === 'statement' ? termsOf(text) : []
    if (terms.every((term) => term.kind === 'framing')) return []
    return { text, terms: SELF_REPORT.test(plain) ? [...terms, SPEAKER] : terms }
  })
}
