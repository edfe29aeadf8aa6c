import type { Clarification, Reply } from '../core/agent.js'
import { type Categories, parseCategory } from '../core/categories.js'
import { isBlank } from './blank.js'
import type { CheckedJudge } from './checked-judge.js'

export interface ReadingTask {
  reply: Reply
  categories: Categories
  question?: string
}

/** The clarifying questions in a reply; `undefined` for a reply with nothing in it, which did not choose not to ask. */
export async function askedQuestions(
  judge: CheckedJudge,
  { reply, categories, question }: ReadingTask,
): Promise<Clarification[] | undefined> {
  if (!isBlank(reply.text)) return (await judge.readReply({ answer: reply.text, categories, question })).questions
  if (!reply.clarifications) return reply.verdict || reply.toolCalls?.length ? [] : undefined
  return reply.clarifications.map((declared) => ({
    question: declared.question,
    category: parseCategory(declared.category, categories),
  }))
}
