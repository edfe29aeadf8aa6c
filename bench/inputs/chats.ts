import { list } from './cases.js'
import { delimited } from './tables.js'
import { writer } from './text.js'

export const STAFF = 'Support Desk'

interface Message {
  id: number
  date: Date
  from: string
  replyTo?: number
  text: string
}

const TURNS = 5
const START = Date.UTC(2024, 2, 5, 9)

/** Conversations of five turns, in each of which support asks a clarifying question. */
function messages(count: number): Message[] {
  return list(count, (index) => {
    const [conversation, turn] = [Math.floor(index / TURNS), index % TURNS]
    const { statement, question } = writer(3 * index + (conversation % 3))
    const texts = [`${statement()} ${question()}`, question(), statement(), `${statement()} ${statement()}`, 'Thanks!']
    return {
      id: index + 1,
      date: new Date(START + (conversation * 30 + turn) * 60_000),
      from: turn % 2 === 1 ? STAFF : `Customer ${conversation % 500}`,
      replyTo: turn > 0 ? index : undefined,
      text: texts[turn] ?? '',
    }
  })
}

function telegramJson(count: number): string {
  const entries = messages(count).map(({ id, date, from, replyTo, text }) => ({
    id,
    type: 'message',
    date: date.toISOString().slice(0, 19),
    date_unixtime: String(date.getTime() / 1000),
    from,
    from_id: `user1${from.replace(/\D/g, '')}`,
    reply_to_message_id: replyTo,
    text,
  }))
  return JSON.stringify({ name: 'Help', type: 'private_supergroup', id: 1, messages: entries }, null, 1)
}

function telegramHtml(count: number): string {
  const divs = messages(count).map(({ id, date, from, replyTo, text }) => {
    const title = date.toISOString().replace(/(\d+)-(\d+)-(\d+)T(.{8}).*/, '$3.$2.$1 $4 UTC+00:00')
    const reply = replyTo ? `<div class="reply_to details"><a href="#go_to_message${replyTo}">this</a></div>` : ''
    return `<div class="message default clearfix" id="message${id}"><div class="body">
<div class="pull_right date details" title="${title}"></div><div class="from_name">${from}</div>${reply}
<div class="text">${text}</div></div></div>`
  })
  const header = '<div class="page_header"><div class="text bold">Help</div></div>'
  return `<!DOCTYPE html><html><body>${header}<div class="history">${divs.join('\n')}</div></body></html>`
}

const table = (count: number): string =>
  delimited(messages(count).map(({ date, from, text }) => ({ date: date.toISOString(), author: from, text })))

/** By file name. */
export const CHAT_EXPORTS: Record<string, (count: number) => string> = {
  'result.json': telegramJson,
  'messages.html': telegramHtml,
  'messages.csv': table,
}
