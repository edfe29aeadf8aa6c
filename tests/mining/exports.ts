import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterAll } from 'vitest'

const root = mkdtempSync(join(tmpdir(), 'evalbound-mining-'))
afterAll(() => rmSync(root, { recursive: true, force: true }))

/** Writes the files into a new folder, and returns a function from a name to its path. */
export function folder(files = {}) {
  const dir = mkdtempSync(join(root, 'export-'))
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true })
    writeFileSync(join(dir, name), content)
  }
  return (name = '') => join(dir, name)
}

export const file = (name, content) => folder({ [name]: content })(name)

const START = Date.UTC(2024, 2, 5, 9) / 1000

/** Telegram's entries from `[minute, sender, text, id replied to]`. Ids count from 1. */
export function entries(lines) {
  const senders = [...new Set(lines.map(([, from]) => from))]
  return lines.map(([minute, from, text, reply_to_message_id], at) => ({
    id: at + 1,
    type: 'message',
    date: new Date((START + minute * 60) * 1000).toISOString().slice(0, 19),
    date_unixtime: String(START + minute * 60),
    from,
    from_id: `user${900 + senders.indexOf(from)}`,
    reply_to_message_id,
    text,
  }))
}

export const chatJson = (messages) => JSON.stringify({ name: 'Help', type: 'private_supergroup', id: 77, messages })

export const page = (body) =>
  `<!DOCTYPE html><html><body><div class="page_wrap"><div class="page_header"><div class="text bold">\nHelp\n</div></div>
  <div class="page_body chat_page"><div class="history">
  <div class="message service" id="message-1"><div class="body details">\n5 March 2024\n</div></div>${body}</div></div></div></body></html>`

/** The same entries as Telegram's pages, in Moscow time. */
export function htmlPages(messages, perPage) {
  const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('\n', '<br>')
  const divs = messages.map(({ id, date_unixtime, from, reply_to_message_id: reply, text }, at) => {
    const local = new Date((Number(date_unixtime) + 3 * 3600) * 1000).toISOString()
    const title = local.replace(/(\d+)-(\d+)-(\d+)T(.{8}).*/, '$3.$2.$1 $4 UTC+03:00')
    const joined = messages[at - 1]?.from === from
    return `<div class="message default clearfix${joined ? ' joined' : ''}" id="message${id}"><div class="body">
      <div class="pull_right date details" title="${title}">12:00</div>
      ${joined ? '' : `<div class="from_name">\n${escaped(from)}\n</div>`}
      ${reply ? `<div class="reply_to details">In reply to <a href="messages.html#go_to_message${reply}">this message</a></div>` : ''}
      <div class="text">\n${escaped(text)}\n</div></div></div>`
  })
  const pages = {}
  for (let at = 0; at < divs.length; at += perPage) {
    pages[`messages${at === 0 ? '' : at / perPage + 1}.html`] = page(divs.slice(at, at + perPage).join('\n'))
  }
  return pages
}

const DAY = 24 * 60

/** A quiet support group in which Ольга answers, mostly without Telegram's replies. */
export const SUPPORT = [
  [0, 'Пётр Кузнецов', 'Добрый день! Не проводится накладная, звоните мне на +7 900 123-45-67'],
  [25, 'Ольга Белова', 'Пётр, здравствуйте! Какая у вас версия программы?'],
  [70, 'Пётр Кузнецов', '8.3.24'],
  [75, 'Ольга Белова', 'Обновите платформу, ошибка исправлена.'],
  [76, 'Пётр Кузнецов', 'Спасибо!'],
  [100, 'Айгуль Хабибуллина', 'Можно ли выгрузить остатки в Excel?'],
  [118, 'Ольга Белова', 'Да, это делается кнопкой «Сохранить» в отчёте.'],
  [DAY, 'Zhang Wei', '请问支持微信支付吗？'],
  [DAY + 2, 'Глеб Орлов', 'Как поменять логотип в печатной форме счёта?'],
  [DAY + 30, 'Ольга Белова', '不支持。', 8],
  [DAY + 31, 'Ольга Белова', 'Откройте карточку организации и загрузите файл на вкладке «Печать».', 9],
  [3 * DAY, 'Глеб Орлов', 'Здравствуйте! Можно ли выгрузить остатки в excel'],
  [3 * DAY + 900, 'Ольга Белова', 'Да, конечно.'],
  [9 * DAY, 'Ольга Белова', 'Вышло обновление 8.3.25.'],
]
