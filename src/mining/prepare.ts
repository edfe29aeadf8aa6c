import { sum } from '../core/collections.js'
import { digest } from '../core/digest.js'
import { InputError } from '../core/errors.js'
import { didYouMean } from '../core/text.js'
import { redact } from '../requests/secrets.js'
import { type Conversation, rebuildConversations } from './conversations/rebuild.js'
import type { Chat, ChatExport, Message } from './exports/chat.js'
import { readExport } from './exports/read-export.js'
import type { TableOptions } from './exports/table.js'
import { createMasker, type Masker } from './masking/masker.js'
import { nameKey } from './masking/name-index.js'
import { isAnswered } from './passes/finding.js'
import { assignRoles, type Staff } from './staff.js'
import { Tally } from './tally.js'

export interface PrepareOptions extends TableOptions {
  /** Only the chats of these names. */
  chats?: string[]
  gapHours?: number
  /** True by default. */
  mask?: boolean
  /** More names to mask. */
  maskNames?: string[]
  /** Words never to mask as names. */
  keep?: string[]
}

export interface Prepared {
  /** All that the export holds, skipped ones too. */
  messages: number
  chats: number
  skipped: Tally
  columns?: ChatExport['columns']
  staff: Staff
  conversations: number
  /** The conversations in which staff answered a customer, masked. Nothing else goes further. */
  answered: Conversation[]
  mask: Masker
  /** How often each word was masked as a name. Missing when masking is off. */
  maskedNames?: Tally
  keyOf(message: Message): string
}

/** Whom a message is for is chat routing, and no part of a request or an answer. */
const ADDRESS = /^(?:(?:\[handle\]|@\w+)(?:[,:] *| +(?=\p{Lu}))|\[name\][,:，] *)(?=\S)/u

/** Everything that happens before a pass. */
export function prepare(path: string, options: PrepareOptions = {}): Prepared {
  const chatExport = readExport(path, options)
  const { skipped, columns } = chatExport
  const messages = countMessages(chatExport.chats) + sum(skipped.values())
  const maskedNames = options.mask === false ? undefined : new Tally()
  const mask = maskedNames ? maskerFor(chatExport, options, maskedNames) : redact
  if (options.chats) keepChats(chatExport, options.chats)

  const staff = assignRoles(chatExport, options.staff ?? [], options.gapHours)
  const conversations = rebuildConversations(chatExport.chats, options.gapHours)
  const answered = conversations.filter(isAnswered)
  const originals = new Map<Message, [ticket: string | undefined, time: number | undefined, text: string]>()
  for (const { chat, messages } of answered) {
    for (const message of messages) {
      originals.set(message, [chat.isTicket ? chat.id : undefined, message.time, message.text])
      message.text = mask(message.text).replace(ADDRESS, '')
    }
  }
  const keyOf = (message: Message): string => digest(originals.get(message))
  const chats = chatExport.chats.filter((chat) => chat.messages.length > 0).length
  return {
    messages,
    chats,
    skipped,
    columns,
    staff,
    conversations: conversations.length,
    answered,
    mask,
    maskedNames,
    keyOf,
  }
}

const countMessages = (chats: Chat[]): number => sum(chats.map(({ messages }) => messages.length))

function maskerFor({ chats, names }: ChatExport, { maskNames = [], keep }: PrepareOptions, masked: Tally): Masker {
  const messages = chats.flatMap((chat) => chat.messages)
  const people = new Set([...names, ...messages.map(({ name }) => name)])
  // Anonymous admins write under the group's title, which is often the product's name.
  for (const chat of chats) if (new Set(chat.messages.map(({ sender }) => sender)).size > 2) people.delete(chat.name)
  const texts = messages.map(({ text }) => text)
  const mask = createMasker({
    names: [...people],
    certainNames: maskNames,
    texts,
    keep,
    onName: (word) => masked.add(word),
  })
  return (text) => mask(redact(text))
}

function keepChats(chatExport: ChatExport, wanted: string[]): void {
  const { chats, skipped } = chatExport
  const matches = (chat: Chat, name: string): boolean => nameKey(chat.name) === nameKey(name.trim()) || chat.id === name
  const unknown = wanted.find((name) => !chats.some((chat) => matches(chat, name)))
  if (unknown !== undefined) {
    const names = chats.map(({ name }) => name)
    throw new InputError(`--chat: the export has no chat named "${unknown}".${didYouMean(unknown, names)}`)
  }
  chatExport.chats = chats.filter((chat) => wanted.some((name) => matches(chat, name)))
  skipped.add('in other chats', countMessages(chats) - countMessages(chatExport.chats))
}
