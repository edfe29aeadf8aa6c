import { InputError } from '../../core/errors.js'
import type { Tally } from '../tally.js'

export type Role = 'staff' | 'customer'

export interface Message {
  /** As the export has it. Unique within its chat. */
  id: string
  /** Epoch seconds. A table may have none. */
  time?: number
  /** An id where the export has one, else the name. */
  sender: string
  name: string
  text: string
  replyTo?: string
  role?: Role
}

export interface Chat {
  /** Tells a reader where to look up the message ids. Left out where they are unique in the export. */
  id?: string
  name: string
  /** A ticket is one conversation already; a chat's conversations have to be rebuilt. */
  isTicket?: boolean
  /** Oldest first. */
  messages: Message[]
}

export interface ChatExport {
  chats: Chat[]
  skipped: Tally
  /** People whom the export names apart from the senders: contacts, members, authors of forwards. */
  names: Set<string>
  /** The `sender` whose account was exported. */
  owner?: string
  /** The header that each field of a table was read from. */
  columns?: Partial<Record<string, string>>
}

/** Stand in for what a model cannot see. A screenshot is often the answer to a clarifying question. */
export const ATTACHMENT = { photo: '[photo]', file: '[file]' }
export const DELETED_SENDER = 'Deleted Account'
export const SKIPPED = { service: 'service messages', empty: 'without text', unsupported: 'of an unsupported shape' }

export const MAX_EXPORT_BYTES = 256 * 1024 * 1024

export function tooLarge(path: string): InputError {
  return new InputError(
    `${path}: over the limit of ${MAX_EXPORT_BYTES / 1024 / 1024} MB of text. Export fewer chats or a shorter range of dates.`,
  )
}

export function messageText(attachment: string | undefined, text: string): string {
  return `${attachment ?? ''} ${text.replace(/\r\n?/g, '\n').trim()}`.trim()
}
