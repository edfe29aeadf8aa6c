// Reads every export in <data>/telegram, and scores conversation rebuilding against the annotators' threads.
// Usage: npx tsx checks/telegram-conversations.ts <data>
import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { sum } from '../src/core/collections.js'
import { readRows } from '../src/datasets/rows.js'
import { rebuildConversations } from '../src/mining/conversations/rebuild.js'
import type { ChatExport, Message } from '../src/mining/exports/chat.js'
import { readExport } from '../src/mining/exports/read-export.js'
import { assignRoles } from '../src/mining/staff.js'
import { renderTable } from '../src/report/table.js'
import { oneToOne, type Placement, pairScores } from './telegram-scores.js'

type Method = (chatExport: ChatExport) => Message[][]

const data = process.argv[2]
if (!data) throw new Error('Usage: npx tsx checks/telegram-conversations.ts <data>')
const path = (...parts: string[]): string => join(data, 'telegram', ...parts)

const messagesOf = ({ chats }: ChatExport): Message[] => chats.flatMap(({ messages }) => messages)
const withoutRoles: Method = ({ chats }) => rebuildConversations(chats).map(({ messages }) => messages)
const asMined: Method = (chatExport) => {
  assignRoles(chatExport, [])
  return withoutRoles(chatExport)
}

/** Joins each message to the conversation of the earlier one that `parentOf` picks. */
function linking(parentOf: (message: Message, earlier: Message[]) => string | undefined): Method {
  return (chatExport) => {
    const threads = new Map<string, Message[]>()
    const earlier: Message[] = []
    for (const message of messagesOf(chatExport)) {
      const thread = threads.get(parentOf(message, earlier) ?? '') ?? []
      thread.push(message)
      threads.set(message.id, thread)
      earlier.push(message)
    }
    return [...new Set(threads.values())]
  }
}

const within = (minutes: number, message: Message, earlier: Message | undefined): string | undefined =>
  earlier && (message.time ?? 0) - (earlier.time ?? 0) <= minutes * 60 ? earlier.id : undefined

const METHODS: Record<string, Method> = {
  'time gaps only (5 min)': linking((message, earlier) => within(5, message, earlier.at(-1))),
  'replies only': linking(({ replyTo }) => replyTo),
  "replies, else the sender's last (10 min)": linking(
    (message, earlier) =>
      message.replyTo ??
      within(
        10,
        message,
        earlier.findLast(({ sender }) => sender === message.sender),
      ),
  ),
  'evalbound, no roles': withoutRoles,
  'evalbound, suggested staff': asMined,
}

function checkCounts(): void {
  const samples = readdirSync(path('samples')).map((name) => path('samples', name))
  const others = ['ubuntu_group/result.json.gz', 'ubuntu_account/result.json', 'stripe_group/result.json']
  for (const file of [...samples, ...others.map((name) => path(name))]) {
    const root = JSON.parse(String(file.endsWith('.gz') ? gunzipSync(readFileSync(file)) : readFileSync(file)))
    const chats: { messages: unknown[] }[] = root.chats
      ? [...root.chats.list, ...(root.left_chats?.list ?? [])]
      : [root]
    const chatExport = readExport(file)
    const [read, skipped] = [messagesOf(chatExport).length, sum(chatExport.skipped.values())]
    assert.equal(read + skipped, sum(chats.map(({ messages }) => messages.length)), file)
    console.log(`${file.slice(path().length + 1)}: ${read} read`, Object.fromEntries(chatExport.skipped))
  }
  const [json, html] = ['result.json', 'messages.html'].map((name) =>
    asMined(readExport(path('stripe_group', name))).map((messages) => messages.map(({ sender, ...rest }) => rest)),
  )
  assert.deepEqual(html, json)
  console.log(`stripe_group: JSON and HTML give the same ${json?.length} conversations`)
}

function score(title: string, folder: string, takes: (session: string) => boolean, keepReplies = true): void {
  // Mining drops bots' messages, so every method is scored on people's.
  const byPeople = new Set(asMined(readExport(path(folder))).flatMap((messages) => messages.map(({ id }) => id)))
  const labels = readRows(path(folder, 'threads.jsonl'))
    .map(({ value }) => ({ id: String(value.id), session: String(value.group), gold: String(value.thread) }))
    .filter(({ id, session }) => takes(session) && byPeople.has(id))
  const rows = Object.entries(METHODS).map(([name, method]) => {
    const chatExport = readExport(path(folder))
    if (!keepReplies) for (const message of messagesOf(chatExport)) message.replyTo = undefined
    const found = new Map(method(chatExport).flatMap((messages, at) => messages.map(({ id }) => [id, String(at)])))
    const placements: Placement[] = labels.map((label) => ({ ...label, found: String(found.get(label.id)) }))
    const { precision, recall, f1 } = pairScores(placements)
    return [
      name,
      ...[precision, recall, f1, oneToOne(placements)].map((value) => (Number.isNaN(value) ? '-' : value.toFixed(2))),
    ]
  })
  console.log(`\n${title}: ${labels.length} messages, ${new Set(labels.map(({ session }) => session)).size} sessions`)
  console.log(renderTable(rows, { header: ['method', 'precision', 'recall', 'pair F1', 'one-to-one'] }))
}

checkCounts()
const isHeldOut = (session: string): boolean => !session.includes('train')
score('Ubuntu, sessions that the weights were fitted on', 'ubuntu_group', (session) => !isHeldOut(session))
score('Ubuntu, held out', 'ubuntu_group', isHeldOut)
score('Ubuntu, held out, replies removed', 'ubuntu_group', isHeldOut, false)
score('Stripe, held out', 'stripe_group', isHeldOut)
score('Stripe, held out, replies removed', 'stripe_group', isHeldOut, false)
