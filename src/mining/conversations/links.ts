import { countShared } from '../../judge/offline/text/similarities.js'
import type { Message } from '../exports/chat.js'
import { type Cues, cuesOf } from './cues.js'

/** A message that has been placed. */
export interface Post {
  message: Message
  thread: Thread
  /** Its place in the chat. */
  position: number
  /** The sender whom it speaks to. */
  to?: string
}

export interface Thread {
  messages: Message[]
  senders: Set<string>
}

/** A message that is looking for its conversation. */
export interface Arrival {
  message: Message
  cues: Cues
  position: number
  /** The recent sender whom it names. */
  mentions?: string
  /** The sender's previous message, if that is recent. */
  previous?: Post
  /** Seconds that count as a short wait in this chat. */
  pace: number
}

// Fitted on labelled group chats; docs/mining.md has the method and the scores.
const LINK = {
  ownLatest: 4,
  spokeToSender: 2.5,
  mentioned: 4.5,
  mentionedAsker: 1,
  otherThanMentioned: -0.5,
  partner: 1,
  senderTookPart: 1,
  senderOpened: 0.5,
  unanswered: 0.5,
  sharedTerms: 1,
  perDoubledDistance: -0.75,
  perDoubledWait: -0.75,
}
const START = { base: 1, greets: 1.5, asks: 1.5, responds: -1, newcomer: 1.5, long: 1, mentions: -1 }
const STAFF = { answersWaiting: 1, takesRequest: 1, isAnswered: 1.5 }

// Not fitted, as those chats are never quiet. Staff who come back after a pause turn to whoever has just written,
// and their greeting or question opens nothing.
const BACK_AFTER_SECONDS = 90
const QUIET = { staffReturns: 3, staffStarts: -0.5 }

/** The post that the message follows on from. `undefined` when it more likely opens a conversation. */
export function likeliestParent(arrival: Arrival, candidates: Post[]): Post | undefined {
  const { terms } = arrival.cues
  let best: Post | undefined
  let bestScore = startScore(arrival)
  for (const post of candidates) {
    const link = linkScore(arrival, post)
    // Its words are read only if sharing all of them could make it the best.
    if (link + sharingScore(terms.size) <= bestScore) continue
    const score = link + sharingScore(countShared(terms, cuesOf(post.message).terms))
    if (score > bestScore) [best, bestScore] = [post, score]
  }
  return best
}

const sharingScore = (sharedTerms: number): number => LINK.sharedTerms * Math.log2(1 + sharedTerms)

/** How likely the message is to follow on from `earlier`, apart from the words that they share. */
function linkScore(arrival: Arrival, earlier: Post): number {
  const { message, mentions, previous, pace } = arrival
  const { sender, role } = earlier.message
  const { messages, senders } = earlier.thread
  const earlierCues = cuesOf(earlier.message)
  const isOwn = sender === message.sender
  const isLast = messages.at(-1) === earlier.message
  const answersWaiting = isLast && message.role === 'staff' && role === 'customer' && !isClosing(earlierCues)
  const answersStaff = isLast && role === 'staff' && earlierCues.asks && earlier.to === message.sender
  const isBack = previous === undefined || secondsSince(previous, message) > BACK_AFTER_SECONDS
  const distance = arrival.position - earlier.position
  // An answer that is due is no less likely for being late.
  const wait = answersWaiting || answersStaff ? 0 : Math.max(0, secondsSince(earlier, message))
  return (
    weigh(earlier === previous, LINK.ownLatest) +
    weigh(earlier.to === message.sender, LINK.spokeToSender) +
    weigh(sender === mentions, LINK.mentioned) +
    weigh(sender === mentions && messages[0]?.sender === sender, LINK.mentionedAsker) +
    weigh(mentions !== undefined && sender !== mentions && earlier.to !== mentions, LINK.otherThanMentioned) +
    weigh(sender === previous?.to, LINK.partner) +
    weigh(senders.has(message.sender), LINK.senderTookPart) +
    weigh(messages[0]?.sender === message.sender, LINK.senderOpened) +
    weigh(!isOwn && senders.size === 1 && earlierCues.asks, LINK.unanswered) +
    weigh(answersWaiting, STAFF.answersWaiting) +
    weigh(answersWaiting && senders.size === 1, STAFF.takesRequest) +
    weigh(answersWaiting && isBack && distance === 1, QUIET.staffReturns) +
    weigh(answersStaff, STAFF.isAnswered) +
    LINK.perDoubledDistance * Math.log2(distance) +
    LINK.perDoubledWait * Math.log2(1 + wait / pace)
  )
}

/** How likely the message is to open a conversation, on the scale of `linkScore`. */
function startScore({ message, cues, mentions, previous }: Arrival): number {
  if (message.role === 'staff') return QUIET.staffStarts
  return (
    START.base +
    weigh(cues.greets, START.greets) +
    weigh(cues.asks, START.asks) +
    weigh(cues.responds, START.responds) +
    weigh(previous === undefined, START.newcomer) +
    weigh(cues.terms.size >= 5, START.long) +
    weigh(mentions !== undefined, START.mentions)
  )
}

const weigh = (holds: boolean, weight: number): number => (holds ? weight : 0)

const isClosing = (cues: Cues): boolean => !cues.asks && cues.thanks

export function secondsSince(earlier: Post, message: Message): number {
  return (message.time ?? 0) - (earlier.message.time ?? 0)
}
