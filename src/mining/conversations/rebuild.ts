import type { Chat, Message } from '../exports/chat.js'
import { addressesIn, type Cues, cuesOf } from './cues.js'
import { type Arrival, likeliestParent, type Post, secondsSince, type Thread } from './links.js'
import { Past } from './past.js'

export interface Conversation {
  chat: Chat
  messages: Message[]
}

const HOUR = 3600
const DEFAULT_GAP_HOURS = 2
/** A question may wait over a long weekend. A later reply only quotes an old message. */
const LONGEST_WAIT = 96 * HOUR
/** Nobody reads a request and answers it sooner. */
const READING_SECONDS = 20

/** Every message lands in exactly one conversation. `gapHours` of silence end one, unless an answer is due. */
export function rebuildConversations(chats: readonly Chat[], gapHours = DEFAULT_GAP_HOURS): Conversation[] {
  return chats.flatMap((chat) => {
    const threads = chat.isTicket ? [chat] : splitChat(chat.messages, gapHours * HOUR)
    return threads.map(({ messages }) => ({ chat, messages }))
  })
}

function splitChat(messages: Message[], gap: number): Thread[] {
  const isPrivate = new Set(messages.map(({ sender }) => sender)).size <= 2
  const pace = paceOf(messages)
  const threads: Thread[] = []
  const past = new Past()
  const place = (message: Message, position: number): { parent?: Post; mentions?: string } => {
    const isOpen = (post: Post | undefined): post is Post => post !== undefined && isOpenTo(message, post, gap)
    const named = addressesIn(message)
      .map((address) => past.byName.get(address))
      .find((post) => post && post.message.sender !== message.sender && secondsSince(post, message) <= LONGEST_WAIT)
    const mentions = named?.message.sender
    const previous = [past.bySender.get(message.sender)].find(isOpen)
    const candidates = [...past.latest, previous, named, past.byAddressee.get(message.sender)].filter(isOpen)
    if (isPrivate || followsLoneRequest(message, candidates, gap)) return { parent: candidates[0], mentions }
    const arrival: Arrival = { message, cues: cuesOf(message), position, pace, mentions, previous }
    return { parent: likeliestParent(arrival, candidates), mentions }
  }
  for (const [position, message] of messages.entries()) {
    const quoted = past.byId.get(message.replyTo ?? '')
    const isReply = quoted && secondsSince(quoted, message) <= Math.max(gap, LONGEST_WAIT)
    const { parent, mentions } = isReply ? { parent: quoted, mentions: undefined } : place(message, position)
    const thread = parent?.thread ?? { messages: [], senders: new Set() }
    if (!parent) threads.push(thread)
    thread.messages.push(message)
    thread.senders.add(message.sender)
    const parentTo = parent?.message.sender === message.sender ? parent.to : parent?.message.sender
    past.add({ message, thread, position, to: mentions ?? parentTo })
  }
  return threads
}

/** The pause that three messages in four come within, from a minute to half an hour. */
function paceOf(messages: Message[]): number {
  const pauses = Float64Array.from(messages, ({ time = 0 }, at) => time - (messages[at - 1]?.time ?? time)).sort()
  return Math.min(Math.max(pauses[Math.floor(pauses.length * 0.75)] ?? 0, 60), HOUR / 2)
}

function isOpenTo(message: Message, post: Post, gap: number): boolean {
  const wait = secondsSince(post, message)
  if (wait <= gap) return true
  const { messages, senders } = post.thread
  if (wait > LONGEST_WAIT || messages.at(-1) !== post.message) return false
  if (message.role === 'staff') return post.message.role === 'customer' || senders.has(message.sender)
  if (post.message.sender === message.sender) return false
  // A late answer to a question, or to a request that nobody has taken.
  const isDue = post.to === message.sender ? cuesOf(post.message).asks : senders.size === 1 && !message.role
  return isDue && !opensAnother(cuesOf(message))
}

const opensAnother = (cues: Cues): boolean => cues.asks && cues.greets

/** With no roles to go by, whoever speaks after a request in an otherwise silent chat is taken to answer it. */
function followsLoneRequest(message: Message, [latest, ...earlier]: Post[], gap: number): boolean {
  if (message.role || latest?.thread.senders.size !== 1 || secondsSince(latest, message) < READING_SECONDS) return false
  return earlier.every((post) => post.thread === latest.thread || secondsSince(post, latest.message) > gap)
}
