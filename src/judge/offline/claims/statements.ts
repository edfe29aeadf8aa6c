import { unique } from '../../../core/collections.js'
import { SELF_REPORT } from '../reading/knowledge-cues.js'
import { utterancesOf } from '../reading/utterances.js'
import { normalise } from '../text/normalise.js'
import { deniedItems, splitSentences, titlesIn } from '../text/sentences.js'
import { type Term, termsOf } from '../text/terms.js'

export interface Statement {
  text: string
  terms: Term[]
}

/** In "I have been there" the speaker is part of what is claimed, and a source seldom mentions the speaker. */
const SPEAKER: Term = { key: '(speaker)', word: '(speaker)', kind: 'word', polarity: 'positive', clause: -1 }

/** A longer heading says something of its own. */
const MAX_TITLE_TERMS = 3

export function toStatement(text: string, isDenied = false): Statement {
  const terms = termsOf(isDenied ? `not ${text.replace(/^./, (first) => first.toLowerCase())}` : text)
  const isSelfReport = /\b(?:i|my)\b|(?<![а-я])(?:я|мо[йяи]) /i.test(text) && SELF_REPORT.test(normalise(text))
  return { text, terms: isSelfReport ? [...terms, SPEAKER] : terms }
}

/** Every sentence of a source, whatever it does. */
export function sentencesOf(text: string): Statement[] {
  return statementsOf(splitSentences(text), text)
}

/** What a reply asserts, each thing once: not its questions, courtesies, abstentions, titles or bare lead-ins. */
export function claimsIn(reply: string, utterances = utterancesOf(reply)): Statement[] {
  const asserted = unique(utterances.filter(({ act }) => act === 'statement').map(({ text }) => text))
  const titles = titlesIn(reply)
  const isTitle = ({ text, terms }: Statement): boolean =>
    titles.has(text) &&
    terms.length <= MAX_TITLE_TERMS &&
    terms.every(({ kind, polarity }) => kind !== 'number' && polarity === 'positive')
  const claims = statementsOf(asserted, reply).filter(({ terms }) =>
    terms.some((term) => term.kind !== 'framing' && term !== SPEAKER),
  )
  // With nothing under it, "**Paris**" is the answer itself.
  return claims.every(isTitle) ? claims : claims.filter((claim) => !isTitle(claim))
}

/** `sentences` are parts of `whole`, whose layout may deny some of them. */
export function statementsOf(sentences: string[], whole: string): Statement[] {
  const denied = deniedItems(whole)
  return sentences.map((sentence) => toStatement(sentence, denied.has(sentence)))
}
