import { unique } from '../core/collections.js'
import { InputError } from '../core/errors.js'
import { didYouMean } from '../core/text.js'
import { rebuildConversations } from './conversations/rebuild.js'
import type { ChatExport, Message } from './exports/chat.js'
import { nameKey } from './masking/name-index.js'

interface Sender {
  id: string
  name: string
  /** Conversations that others opened and this sender answered. Counted only for a suggestion. */
  answered: number
  opened: number
}

export interface Staff {
  members: Sender[]
  from: 'option' | 'export' | 'suggestion'
}

const BOT = /(?<!\p{L})(?:[Bb]ot|BOT|[Бб]от)$|\p{Ll}Bot$|机器人$/u
const FEWEST_ANSWERED = 3
const ANSWERED_PER_OPENED = 3

/** Sets `role` on every message, and drops those of bots unless `named` has them: cases come from people. */
export function assignRoles(chatExport: ChatExport, named: readonly string[], gapHours?: number): Staff {
  const messages = chatExport.chats.flatMap((chat) => chat.messages)
  const senders = new Map(messages.map(({ sender: id, name }) => [id, { id, name, answered: 0, opened: 0 }]))
  const chosen = new Set(named.flatMap((entry) => findNamed(entry, [...senders.values()])))
  const isBot = ({ sender, name }: Message): boolean => BOT.test(name) && !chosen.has(senders.get(sender) as Sender)
  chatExport.skipped.add('from bots', messages.filter(isBot).length)
  for (const chat of chatExport.chats) chat.messages = chat.messages.filter((message) => !isBot(message))

  const exported = unique(messages.flatMap(({ role, sender }) => (role === 'staff' && senders.get(sender)) || []))
  const from = chosen.size > 0 ? 'option' : exported.length > 0 ? 'export' : 'suggestion'
  const members = from === 'suggestion' ? suggest(chatExport, senders, gapHours) : [...chosen]
  const ids = new Set(members.map(({ id }) => id))
  for (const message of messages) message.role = ids.has(message.sender) ? 'staff' : (message.role ?? 'customer')
  return { members: unique([...members, ...exported]), from }
}

/** An entry is a display name or an id, or several with commas between. */
function findNamed(entry: string, senders: Sender[]): Sender[] {
  const key = nameKey(entry.trim())
  const found = senders.filter(({ id, name }) => [nameKey(name), nameKey(id), id.replace(/^user/, '')].includes(key))
  if (found.length > 0) return found
  if (entry.includes(',')) return entry.split(',').flatMap((part) => (part.trim() ? findNamed(part, senders) : []))
  const names = senders.map(({ name }) => name)
  const fuller = names.find((name) => key !== '' && nameKey(name).includes(key))
  const hint = fuller ? ` Did you mean "${fuller}"?` : didYouMean(entry.trim(), names)
  throw new InputError(`--staff: nobody named "${entry.trim()}" wrote in this export.${hint}`)
}

/** Staff answer other people's conversations and seldom open their own. */
function suggest({ chats, owner }: ChatExport, senders: Map<string, Sender>, gapHours?: number): Sender[] {
  for (const { messages } of rebuildConversations(chats, gapHours)) {
    const [opener, ...others] = unique(messages.map(({ sender }) => senders.get(sender) as Sender))
    if (opener && others.length > 0) opener.opened++
    for (const other of others) other.answered++
  }
  const busiestFirst = [...senders.values()].sort((a, b) => b.answered - a.answered)
  const regulars = busiestFirst.filter(
    ({ answered, opened }) => answered >= Math.max(FEWEST_ANSWERED, opened * ANSWERED_PER_OPENED),
  )
  const account = senders.get(owner ?? '')
  if (account || regulars.length > 0) return unique([...(account ? [account] : []), ...regulars])
  // In a short export, nobody has answered often.
  return busiestFirst.filter(({ answered, opened }) => answered > opened).slice(0, 1)
}
