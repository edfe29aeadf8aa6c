import type { Verdict } from '../../core/verdict.js'
import type { Conversation } from '../conversations/rebuild.js'
import type { Message } from '../exports/chat.js'

/** A customer's request, and the staff's messages that ask about it or answer it. */
export interface Exchange {
  conversation: Conversation
  request: Message[]
  response: Message[]
}

export interface Question {
  question: string
  category: string
  /** The category's description, when a model has proposed it. */
  newCategory?: string
}

/** A labelled exchange. A clear request has no questions. */
export type Finding = Exchange &
  ({ area: 'clarifying'; questions: Question[] } | { area: 'no-feature'; verdict: Verdict })

export const textOf = (messages: readonly Message[]): string => messages.map(({ text }) => text).join('\n')

/** Only where staff spoke after a customer can there be a case. */
export function isAnswered({ messages }: Conversation): boolean {
  const first = messages.findIndex(({ role }) => role === 'customer')
  return first >= 0 && messages.findLastIndex(({ role }) => role === 'staff') > first
}
