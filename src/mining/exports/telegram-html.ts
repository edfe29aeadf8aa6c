import { basename, dirname } from 'node:path'
import { parseDocument } from 'htmlparser2'
import { InputError } from '../../core/errors.js'
import { readText } from '../../datasets/text.js'
import { Tally } from '../tally.js'
import { ATTACHMENT, type ChatExport, DELETED_SENDER, type Message, messageText, SKIPPED } from './chat.js'
import { parseTime } from './dates.js'
import { child, type Element, findAll, hasClass, shownText } from './html.js'
import { splitTopics } from './topics.js'

/** Takes the pages of each chat, in order. */
export function readTelegramHtml(chats: string[][]): ChatExport {
  const result: ChatExport = { chats: [], skipped: new Tally(), names: new Set() }
  for (const pages of chats) {
    const messages: Message[] = []
    const topicStarts = new Set<string>()
    let [title, sender] = ['', DELETED_SENDER]
    for (const page of pages) {
      const parts = findAll(
        parseDocument(readText(page)),
        (part) => hasClass(part, 'page_header') || hasClass(part, 'history'),
      )
      const [header, history] = ['page_header', 'history'].map((name) => parts.find((part) => hasClass(part, name)))
      if (!history) throw new InputError(`${page}: not a page of a Telegram export, as it has no message history.`)
      title ||= header ? shownText(header) : ''

      for (const entry of findAll(history, (element) => hasClass(element, 'message'))) {
        const id = entry.attribs.id?.replace('message', '') ?? ''
        const body = child(entry, 'body')
        if (hasClass(entry, 'service')) {
          const text = shownText(entry)
          if (/ created topic /.test(text)) topicStarts.add(id)
          // Telegram writes its pages in English. A day divider is no message.
          if (!/^\d{1,2} \w+ \d{4}$/.test(text)) result.skipped.add(readService(text, result.names))
          continue
        }
        // A run of messages names its sender once.
        sender = nameIn(body) ?? sender
        const message = body ? readMessage(body, id, sender, result.names) : SKIPPED.unsupported
        if (typeof message === 'string') result.skipped.add(message)
        else messages.push(message)
      }
    }
    const id = chats.length > 1 ? basename(dirname(pages[0] ?? '')) : undefined
    result.chats.push(...splitTopics({ id, name: title, messages }, topicStarts))
  }
  return result
}

function readService(text: string, names: Set<string>): string {
  if (text.startsWith('This message is not supported')) return SKIPPED.unsupported
  const [, actor, members = ''] = /^(.{1,130}?) (?:joined|(?:invited|removed) (.+))/.exec(text) ?? []
  if (actor) for (const name of [actor, ...members.split(/, | and /)]) names.add(name)
  return SKIPPED.service
}

/** The message, or why it is skipped. */
function readMessage(body: Element, id: string, name: string, names: Set<string>): Message | string {
  const time = parseTime(child(body, 'date')?.attribs.title ?? '', 'day-first')
  if (time === undefined) return SKIPPED.unsupported
  const forwarded = findAll(body, (element) => hasClass(element, 'forwarded') && hasClass(element, 'body'))[0]
  if (forwarded) names.add(nameIn(forwarded) ?? '')
  const content = forwarded ?? body

  const written = child(content, 'text')
  const text = messageText(attachmentIn(child(content, 'media_wrap')), written ? shownText(written) : '')
  if (text === '') return SKIPPED.empty
  for (const mention of findAll(content, ({ attribs }) => /ShowMentionName/.test(attribs.onclick ?? ''))) {
    names.add(shownText(mention))
  }
  const reply = child(content, 'reply_to')
  const link = reply && findAll(reply, (element) => element.name === 'a')[0]?.attribs.href
  return { id, time, sender: name, name, text, replyTo: /#go_to_message(-?\d+)$/.exec(link ?? '')?.[1] }
}

/** The name comes before any "via @bot" or date. */
function nameIn(body: Element | undefined): string | undefined {
  const [first] = child(body, 'from_name')?.children ?? []
  return first?.type === 'text' ? first.data.trim().replace(/ via @\w+$/, '') : undefined
}

function attachmentIn(wrap: Element | undefined): string | undefined {
  const [media] = wrap ? findAll(wrap, () => true) : []
  const kind = media?.attribs.class ?? ''
  // A sticker that was not downloaded is styled as a photo.
  if (!media || /sticker/.test(kind) || /^Sticker\b/.test(shownText(media))) return undefined
  if (/photo/.test(kind)) return ATTACHMENT.photo
  return /file|video|voice|animated/.test(kind) ? ATTACHMENT.file : undefined
}
