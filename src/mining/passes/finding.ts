import type { Clarification } from '../../core/agent.js'
import type { Verdict } from '../../core/verdict.js'
import type { Conversation } from '../conversations/rebuild.js'
import type { Message } from '../exports/chat.js'

/** A customer's request and what the staff did about it, by either kind of pass. */
export type Finding = {
  conversation: Conversation
  request: Message[]
  /** The staff's messages that ask or answer. */
  response: Message[]
} & (
  | { area: 'clarifying' /** Empty for a clear request. */; questions: Required<Clarification>[] }
  | { area: 'no-feature'; verdict: Verdict }
)

export const textOf = (messages: readonly Message[]): string => messages.map(({ text }) => text).join('\n')

/** Only where staff spoke after a customer can there be a case. */
export function isAnswered({ messages }: Conversation): boolean {
  const first = messages.findIndex(({ role }) => role === 'customer')
  return first >= 0 && messages.findLastIndex(({ role }) => role === 'staff') > first
}
