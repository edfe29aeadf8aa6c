import type { Judge, Reading } from '../../../core/judge.js'
import { categoriser } from './categorise.js'
import { utterancesOf } from './utterances.js'
import { readVerdict } from './verdict.js'

export function readReply({ answer, categories, question }: Parameters<Judge['readReply']>[0]): Reading {
  const utterances = utterancesOf(answer)
  const categoryOf = categoriser(categories)
  const questions = utterances
    .filter(({ act }) => act === 'question')
    .map((asked) => {
      const category = categoryOf(asked)
      return category === undefined ? { question: asked.text } : { question: asked.text, category }
    })
  return { questions, ...readVerdict(utterances, question) }
}
