import { groupBy } from '../../../core/collections.js'
import type { InferredQuestions } from '../../../core/judge.js'
import { termsOf } from '../text/terms.js'
import { HEDGE } from './knowledge-cues.js'
import { utterancesOf } from './utterances.js'

/** About as many terms as a short, a usual and a long question holds. */
const QUESTION_LENGTHS = [4, 6, 9]

/** A lexical judge cannot write questions. It gives the answer's key words instead: the most repeated, then the first. */
export function inferQuestions({ answer }: { answer: string }): InferredQuestions {
  const utterances = utterancesOf(answer)
  const statements = utterances.filter(({ act }) => act === 'statement')
  const noncommittal = statements.length === 0
  const terms = (noncommittal ? utterances : statements).flatMap(({ text }) => termsOf(text))
  const keyWords = [...groupBy(terms, (term) => term.key).values()]
    .sort((a, b) => b.length - a.length)
    .map(([first]) => first?.word)
  return {
    questions: QUESTION_LENGTHS.map((length) => `${keyWords.slice(0, length).join(' ')}?`),
    noncommittal,
    hedged: !noncommittal && utterances.some(({ act, plain }) => act === 'abstention' || HEDGE.test(plain)),
  }
}
