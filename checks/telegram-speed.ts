// Times `evalbound mine` on the Ubuntu export and on ten copies of it, with a model that answers at once.
// Usage: npm run build && npx tsx checks/telegram-speed.ts <data>
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { gunzipSync } from 'node:zlib'

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url))
const YEAR = 365 * 86_400
const RUNS = 3

/** Cites every customer message that staff answer next, so that checking, merging and writing have work to do. */
const INSTANT_MODEL = String.raw`export default {
  async invoke([, { content }]) {
    const pairs = [...content.matchAll(/^(\d+) customer.*\n(\d+) staff/gm)]
    const cases = pairs.map(([, asks, answers]) => ({ request: [+asks], answer: [+answers], questions: [], verdict: 'yes' }))
    return JSON.stringify({ cases, newCategories: [] })
  },
}`
const REPORT_USAGE = `process.on('exit', () => console.log(JSON.stringify(process.resourceUsage())))`

const data = process.argv[2]
if (!data) throw new Error('Usage: npx tsx checks/telegram-speed.ts <data>')
const chat = JSON.parse(String(gunzipSync(readFileSync(join(data, 'telegram/ubuntu_group/result.json.gz')))))

/** Each copy has its own ids, years and people, and a word of its own in every text, so no request is a cache hit. */
function copies(count: number): string {
  const messages = Array.from({ length: count }, (_, copy) =>
    chat.messages.map((message: Record<string, string>) =>
      copy === 0
        ? message
        : {
            ...message,
            id: Number(message.id) + copy * 1e6,
            reply_to_message_id: message.reply_to_message_id && Number(message.reply_to_message_id) + copy * 1e6,
            date_unixtime: String(Number(message.date_unixtime) + copy * 20 * YEAR),
            from_id: `${message.from_id}${copy}`,
            text: [message.text, ` v${copy}`],
          },
    ),
  )
  return JSON.stringify({ ...chat, messages: messages.flat() }, null, 1)
}

function measure(json: string, options: string[]): { seconds: number; requests: number } {
  const runs = Array.from({ length: RUNS }, () => {
    const cwd = mkdtempSync(join(tmpdir(), 'evalbound-speed-'))
    for (const [name, content] of Object.entries({
      'result.json': json,
      'model.mjs': INSTANT_MODEL,
      'usage.cjs': REPORT_USAGE,
    })) {
      writeFileSync(join(cwd, name), content)
    }
    const startedAt = performance.now()
    const args = ['--require', './usage.cjs', CLI, 'mine', 'result.json', ...options]
    const output = execFileSync(process.execPath, args, { cwd, encoding: 'utf8' })
    const wall = (performance.now() - startedAt) / 1000
    rmSync(cwd, { recursive: true })
    const usage = JSON.parse(output.trim().split('\n').at(-1) ?? '')
    return { output, wall, seconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6, megabytes: usage.maxRSS / 1024 }
  }).sort((a, b) => a.seconds - b.seconds)
  const { output, wall, seconds, megabytes } = runs[Math.floor(RUNS / 2)] as (typeof runs)[number]
  const requests = Number(/([\d,]+) requests/.exec(output)?.[1]?.replace(',', ''))
  const [messages, drafts] = [/[\d,]+ messages/, /[\d,]+ drafts/].map((count) => count.exec(output)?.[0])
  console.log(
    `${options.join(' ')}: ${messages}, ${requests} requests, ${drafts}, ` +
      `${seconds.toFixed(1)} s CPU, ${wall.toFixed(1)} s wall, ${Math.round(megabytes)} MB`,
  )
  return { seconds, requests }
}

for (const options of [
  ['--model-module', 'model.mjs'],
  ['--model', 'offline'],
]) {
  const [one, ten] = [measure(copies(1), options), measure(copies(10), options)]
  assert(one.seconds < 3 && one.requests <= 150, 'over 3 s or 150 requests')
  assert(ten.seconds <= 12 * one.seconds, 'ten times the size takes over twelve times as long')
}
