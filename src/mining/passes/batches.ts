import { sum } from '../../core/collections.js'
import { clip } from '../../core/text.js'
import type { Conversation } from '../conversations/rebuild.js'
import type { Message } from '../exports/chat.js'

/** The conversations of one request. */
export interface Batch {
  transcripts: string[]
  /** What each number in the transcripts stands for: the entry at the number less one. */
  shown: { conversation: Conversation; message: Message }[]
  tokens: number
}

const DEFAULT_BATCH_TOKENS = 5000
/** The rest of a longer message is mostly a pasted log. The draft still gets all of it. */
const MAX_MESSAGE_LENGTH = 1500
/** For a line's number, speaker and quotes. */
const LINE_TOKENS = 7
/** A conversation that is cut in parts repeats this many messages, so that no request loses its answer. */
const OVERLAP = 4

/** About four Latin characters make a token, three Cyrillic ones, or one Chinese one. */
export function estimateTokens(text: string): number {
  const wide = text.replace(/[^\u2E80-\uD7FF]+/g, '').length
  const ascii = text.replace(/[^ -~]+/g, '').length
  return Math.ceil(ascii / 4 + wide + (text.length - ascii - wide) / 3)
}

const shownText = ({ text }: Message): string => clip(text, MAX_MESSAGE_LENGTH)
const tokensOf = (message: Message): number => LINE_TOKENS + estimateTokens(shownText(message))

/** Packs in order, so that an export that has only grown at its end keeps its earlier batches and their cached replies. */
export function makeBatches(conversations: readonly Conversation[], maxTokens = DEFAULT_BATCH_TOKENS): Batch[] {
  const batches: Batch[] = []
  for (const conversation of conversations) {
    for (const messages of partsOf(conversation.messages, maxTokens)) {
      const tokens = sum(messages.map(tokensOf))
      let batch = batches.at(-1)
      if (!batch || batch.tokens + tokens > maxTokens) {
        batch = { transcripts: [], shown: [], tokens: 0 }
        batches.push(batch)
      }
      batch.transcripts.push(transcript(messages, batch.shown.length + 1))
      for (const message of messages) batch.shown.push({ conversation, message })
      batch.tokens += tokens
    }
  }
  return batches
}

function partsOf(messages: Message[], maxTokens: number): Message[][] {
  const parts: Message[][] = []
  let part: Message[] = []
  let tokens = 0
  for (const message of messages) {
    if (part.length > 0 && tokens + tokensOf(message) > maxTokens) {
      parts.push(part)
      part = part.length > 2 * OVERLAP ? part.slice(-OVERLAP) : []
      tokens = sum(part.map(tokensOf))
    }
    part.push(message)
    tokens += tokensOf(message)
  }
  return [...parts, part]
}

/** No names or ids reach the model. Each text is a JSON string, so it cannot pass for another message. */
function transcript(messages: Message[], firstNumber: number): string {
  const letters = new Map<string, string>()
  const lines = messages.map((message, at) => {
    const { role, sender } = message
    if (role === 'customer' && !letters.has(sender)) letters.set(sender, String.fromCharCode(65 + (letters.size % 26)))
    const speaker = role === 'customer' ? `customer ${letters.get(sender)}` : 'staff'
    return `${firstNumber + at} ${speaker}: ${JSON.stringify(shownText(message))}`
  })
  return lines.join('\n')
}
