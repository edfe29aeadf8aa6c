import { utterancesOf } from '../reading/utterances.js'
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

/** What a reply asserts: not its questions, courtesies or abstentions. */
export function claimsOf(answer: string): Statement[] {
  return utterancesOf(answer)
    .filter(({ act }) => act === 'statement')
    .map(({ text }) => toStatement(text))
    .filter(({ terms }) => terms.length > 0)
}
