import { parseDocument } from 'htmlparser2'
import type { DateOrder } from '../../core/calendar.js'
import { groupBy, sum, unique } from '../../core/collections.js'
import { InputError } from '../../core/errors.js'
import { isRecord } from '../../core/options.js'
import { asText } from '../../core/text.js'
import { type Row, readRows } from '../../datasets/rows.js'
import { parseFlag, quoted } from '../../datasets/values.js'
import { Tally } from '../tally.js'
import { type ChatExport, type Message, messageText, type Role, SKIPPED } from './chat.js'
import { shownText } from './html.js'
import { type Columns, type Field, findColumns, isPersonColumn, isTextColumn } from './table-columns.js'
import { readRoles } from './table-roles.js'
import { readTimes } from './table-times.js'

export interface TableOptions {
  columns?: Columns
  dateOrder?: DateOrder
  /** The staff's names or ids. With them, a role that is not understood can be left unread. */
  staff?: string[]
}

type Cells = (row: Row, field: Field) => string

const INTERNAL = /note|internal|заметка|внутренн|скрыт|备注|内部/i

/** A helpdesk's export with one row for each message. */
export function readTable(file: string, { columns: chosen = {}, dateOrder, staff }: TableOptions): ChatExport {
  const allRows = readRows(file, { isKeyColumn: (header) => isTextColumn(header, chosen) }).map(flattened)
  if (allRows.length === 0) throw new InputError(`${file}: there are no messages in it.`)
  const headers = unique(allRows.flatMap(({ value }) => Object.keys(value)))
  const columns = findColumns(headers, chosen, file)
  const cell: Cells = ({ value }, field) => asText(value[columns[field] ?? ''] ?? '').trim()

  // pandas writes 12 as 12.0 in a column that has gaps, as that of replies does.
  const idIn: Cells = (row, field) => cell(row, field).replace(/^(\d+)\.0$/, '$1')
  // With no role column, the sender may be a role, such as "agent".
  const roleField = columns.role ? 'role' : 'sender'
  const roles = readRoles(columns.role ?? '', unique(allRows.map((row) => cell(row, roleField))))
  const skipped = new Tally()
  const rows = allRows.filter((row) => {
    const reason = roles.get(cell(row, roleField)) === 'automatic' ? 'from bots' : whySkipped(row, cell)
    if (reason) skipped.add(reason)
    return !reason
  })
  const unread = rows.find((row) => cell(row, 'role') !== '' && !roles.has(cell(row, 'role')))
  if (unread && roles.size > 0 && !staff) {
    throw new InputError(
      `${file}:${unread.line}: is the role ${quoted(cell(unread, 'role'))} staff or a customer? Name the staff with --staff.`,
    )
  }
  const spellings = rows.map((row) => ({
    spelling: `${cell(row, 'time')} ${cell(row, 'clock')}`.trim(),
    line: row.line,
  }))
  const times = columns.time || columns.clock ? readTimes(spellings, file, dateOrder) : []

  const messages = rows.map((row, at): [string, Message] => {
    const [ticket, role] = [idIn(row, 'conversation'), roles.get(cell(row, roleField)) as Role | undefined]
    const name = cell(row, 'sender') || cell(row, 'role')
    if (name === '') throw new InputError(`${file}:${row.line}: the message has no sender.`)
    if (columns.conversation && ticket === '') {
      throw new InputError(`${file}:${row.line}: "${columns.conversation}" is empty. Fill it in on every row.`)
    }
    const id = idIn(row, 'id') || `row ${row.line}`
    const replyTo = idIn(row, 'reply') || undefined
    return [ticket, { id, time: times[at], sender: name, name, text: bodyText(cell(row, 'text')), replyTo, role }]
  })
  const chats = [...groupBy(messages, ([ticket]) => ticket)].map(([ticket, entries]) => ({
    id: ticket || undefined,
    name: ticket,
    isTicket: ticket !== '',
    messages: oldestFirst(entries.map(([, message]) => message)),
  }))
  // From skipped rows too: someone who wrote only internal notes may still be mentioned.
  const people = allRows.filter((row) => roles.get(cell(row, roleField)) !== 'automatic')
  const nameColumns = [columns.sender ?? '', ...headers.filter(isPersonColumn)]
  const names = new Set(nameColumns.flatMap((column) => people.map(({ value }) => asText(value[column] ?? ''))))
  return { chats, skipped, names, columns }
}

/** `{ author: { name } }` as a column "author name". */
function flattened({ value, line }: Row): Row {
  const entries = Object.entries(value).flatMap(([key, item]) =>
    isRecord(item) ? Object.entries(item).map(([inner, cell]) => [`${key} ${inner}`, cell]) : [[key, item]],
  )
  return { value: Object.fromEntries(entries), line }
}

function whySkipped(row: Row, cell: Cells): string | undefined {
  const kind = cell(row, 'kind').toLowerCase()
  const privacy = cell(row, 'private')
  const isPrivate =
    parseFlag(privacy) === true || /^(?:private|приватн)/i.test(privacy) || parseFlag(cell(row, 'public')) === false
  if (isPrivate || INTERNAL.test(`${kind} ${privacy}`)) return 'internal notes'
  if (/^(?:activity|event|system|service)$/.test(kind)) return SKIPPED.service
  return cell(row, 'text') === '' ? SKIPPED.empty : undefined
}

function bodyText(body: string): string {
  return messageText(undefined, /^<(?:p|div)[\s>]/i.test(body) ? shownText(parseDocument(body)) : body)
}

/** A newest-first table is turned round before sorting, so that messages of the same minute keep their true order. */
function oldestFirst(messages: Message[]): Message[] {
  const later = (a: Message, b: Message | undefined): number => (a.time ?? 0) - ((b ?? a).time ?? 0)
  const direction = sum(messages.map((message, at) => Math.sign(later(message, messages[at - 1]))))
  return (direction < 0 ? messages.toReversed() : messages).sort(later)
}
