import { InputError, messageOf } from '../../core/errors.js'
import { isRecord } from '../../core/options.js'
import type { Fields } from '../../datasets/values.js'
import { Tally } from '../tally.js'
import { ATTACHMENT, type ChatExport, DELETED_SENDER, type Message, messageText, SKIPPED } from './chat.js'
import { parseTime } from './dates.js'
import { blockLines, inlineText } from './telegram-text.js'
import { splitTopics } from './topics.js'

/** Nobody gives support in these, and the last holds login codes. */
const NOT_SUPPORT = ['saved_messages', 'replies', 'verification_codes']
const NAME_KEYS = ['actor', 'inviter', 'members', 'forwarded_from', 'saved_from', 'author']

/** `undefined` for JSON that is not Telegram's. */
export function readTelegramJson(json: string, file: string): ChatExport | undefined {
  const root = parse(json, file)
  if (!isRecord(root)) return undefined
  const isChat = Array.isArray(root.messages) && (root.type !== undefined || objects(root.messages)[0]?.from_id)
  if (!isChat && !isRecord(root.chats) && !isRecord(root.personal_information)) return undefined

  const result: ChatExport = { chats: [], skipped: new Tally(), names: new Set() }
  for (const person of objects([root.personal_information, listed(root.contacts)].flat())) addPerson(person, result)
  if (isRecord(root.personal_information)) result.owner = senderId(root.personal_information.user_id)
  for (const chat of isChat ? [root] : [...listed(root.chats), ...listed(root.left_chats)]) {
    const entries = Array.isArray(chat.messages) ? chat.messages : []
    if (!isChat && NOT_SUPPORT.includes(String(chat.type)))
      result.skipped.add('in saved or system chats', entries.length)
    else readChat(chat, entries, result, !isChat)
  }
  return result
}

function parse(json: string, file: string): unknown {
  // Telegram writes control characters as \xNN, which JSON lacks. An escaped backslash must be stepped over.
  const valid = json.replace(/\\(?:\\|x([\da-f]{2}))/gi, (escaped, code) => (code ? `\\u00${code}` : escaped))
  try {
    return JSON.parse(valid)
  } catch (error) {
    throw new InputError(`${file}: not valid JSON (${messageOf(error)}). Was the export stopped before it ended?`)
  }
}

function readChat(chat: Fields, entries: unknown[], result: ChatExport, isOneOfMany: boolean): void {
  const messages: Message[] = []
  const topicStarts = new Set<string>()
  for (const entry of entries) {
    const fields = isRecord(entry) ? entry : {}
    for (const key of NAME_KEYS) {
      for (const name of key in fields ? [fields[key]].flat() : []) if (typeof name === 'string') result.names.add(name)
    }
    if (isRecord(fields.contact_information)) addPerson(fields.contact_information, result)
    if (fields.action === 'topic_created') topicStarts.add(String(fields.id))
    const message = readMessage(fields, result.names)
    if (typeof message === 'string') result.skipped.add(message)
    else messages.push(message)
  }
  // Only supergroups and channels number their messages apart. A private chat's id would identify the customer.
  const id = isOneOfMany && /supergroup|channel/.test(String(chat.type)) ? String(chat.id) : undefined
  const name = typeof chat.name === 'string' ? chat.name : ''
  if (chat.type === 'personal_chat') result.names.add(name)
  result.chats.push(...splitTopics({ id, name, messages }, topicStarts))
}

/** The message, or why it is skipped. */
function readMessage(entry: Fields, names: Set<string>): Message | string {
  if (entry.type === 'service') return SKIPPED.service
  const time = entry.date_unixtime ? Number(entry.date_unixtime) : localTime(entry.date)
  if (entry.type !== 'message' || entry.id === undefined || Number.isNaN(time)) return SKIPPED.unsupported

  const isSticker = entry.media_type === 'sticker'
  const attachment = entry.photo ? ATTACHMENT.photo : entry.file && !isSticker ? ATTACHMENT.file : undefined
  const written = inlineText(entry.text, names) || blockLines(entry.rich_message, names).join('\n')
  const text = messageText(attachment, written)
  if (text === '') return entry.text === '' && !entry.rich_message ? SKIPPED.empty : SKIPPED.unsupported

  const name = typeof entry.from === 'string' ? entry.from.trim() : DELETED_SENDER
  const isReply = entry.reply_to_message_id !== undefined && entry.reply_to_peer_id === undefined
  const replyTo = isReply ? String(entry.reply_to_message_id) : undefined
  return { id: String(entry.id), time, sender: senderId(entry.from_id) ?? name, name, text, replyTo }
}

/** Older exports have only local time with no zone, which still gives the gaps. */
function localTime(date: unknown): number {
  return /^\d{4}-/.test(String(date)) ? (parseTime(String(date), 'day-first') ?? Number.NaN) : Number.NaN
}

/** Older exports write a user's id as a bare number. */
function senderId(id: unknown): string | undefined {
  return typeof id === 'number' ? `user${id}` : typeof id === 'string' ? id : undefined
}

function addPerson({ first_name = '', last_name = '' }: Fields, { names }: ChatExport): void {
  names.add(`${first_name} ${last_name}`)
}

const objects = (list: unknown): Fields[] => (Array.isArray(list) ? list.filter(isRecord) : [])
const listed = (section: unknown): Fields[] => (isRecord(section) ? objects(section.list) : [])
