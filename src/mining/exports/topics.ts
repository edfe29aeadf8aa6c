import { groupBy } from '../../core/collections.js'
import type { Chat } from './chat.js'

/** Splits a forum into its topics. There, a message that answers nobody is exported as a reply to the topic's start. */
export function splitTopics(chat: Chat, topicStarts: ReadonlySet<string>): Chat[] {
  if (topicStarts.size === 0) return [chat]
  const topicOf = new Map([...topicStarts].map((id) => [id, id]))
  const topics = groupBy(chat.messages, ({ id, replyTo = '' }) => {
    const topic = topicOf.get(replyTo) ?? ''
    topicOf.set(id, topic)
    return topic
  })
  return [...topics.values()].map((messages) => ({ ...chat, messages }))
}
