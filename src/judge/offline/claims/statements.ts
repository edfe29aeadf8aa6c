import { SELF_REPORT } from '../reading/knowledge-cues.js'
import type { Utterance } from '../reading/utterances.js'
import { normalise } from '../text/normalise.js'
import { splitSentences } from '../text/sentences.js'
import { type Term, termsOf } from '../text/terms.js'

export interface Statement {
  text: string
  terms: Term[]
}

/** In "I have been there" the speaker is part of what is claimed, and a source seldom mentions the speaker. */
const SPEAKER: Term = { key: '(speaker)', word: '(speaker)', kind: 'word', polarity: 'positive', clause: -1 }

export function toStatement(text: string): Statement {
  const terms = termsOf(text)
  const isSelfReport = /\b(?:i|my)\b|(?<![а-я])(?:я|мо[йяи]) /i.test(text) && SELF_REPORT.test(normalise(text))
  return { text, terms: isSelfReport ? [...terms, SPEAKER] : terms }
}

/** Every sentence of a source, whatever it does. */
export function sentencesOf(text: string): Statement[] {
  return splitSentences(text).map(toStatement)
}

/** What a reply asserts: not its questions, courtesies, abstentions or bare lead-ins. */
export function claimsIn(utterances: Utterance[]): Statement[] {
  return utterances
    .filter(({ act }) => act === 'statement')
    .map(({ text }) => toStatement(text))
    .filter(({ terms }) => terms.some((term) => term.kind !== 'framing' && term !== SPEAKER))
}
