// Publishes a large run to the stand-in and counts what arrives: npx tsx checks/langfuse-volume.ts [cases] [KB a trace]

import { mkdtempSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Langfuse } from '../src/langfuse/client.js'
import { publishRun } from '../src/langfuse/publish/publish.js'
import { casesFile } from '../src/runs/layout.js'
import { record, records, saveRun } from '../tests/langfuse/saved-run.js'
import { startLangfuseServer } from '../tests/support/langfuse-server.js'

const [cases = 1000, kilobytes = 0] = process.argv.slice(2).map(Number)
const dir = mkdtempSync(join(tmpdir(), 'evalbound-volume-'))
const [search, answer] = record('').spans
saveRun(dir, records(cases, { spans: [{ ...search, output: 'страница '.repeat(kilobytes * 59) }, answer] }))

const spanIds: string[] = []
const server = await startLangfuseServer({
  // Counts the spans without keeping them, so that the memory measured is mostly the uploader's.
  intercept(request) {
    if (request.path !== '/otel/v1/traces') return undefined
    for (const { spanId } of request.body.resourceSpans[0].scopeSpans[0].spans) spanIds.push(spanId)
    request.body = undefined
    return request.bytes > 5_000_000 ? { status: 413 } : { body: {} }
  },
})
const startedAt = performance.now()
const { lines } = await publishRun(new Langfuse(server.connection), { dir, root: dir })
const seconds = (performance.now() - startedAt) / 1000
const megabytes = statSync(casesFile(dir)).size / 1e6
await server.close()
rmSync(dir, { recursive: true })

console.log(lines.join('\n'))
console.log(`${megabytes.toFixed(0)} MB of records: ${spanIds.length} spans and ${server.scores.size} scores arrived.`)
console.log(
  `${server.requests.length} requests: ${server.sent('POST /otel').length} of spans, ${server.sent('POST /scores').length} of scores.`,
)
console.log(
  `${seconds.toFixed(1)} s, ${(process.resourceUsage().maxRSS / 1024).toFixed(0)} MB at most, with the stand-in.`,
)
const isWhole = spanIds.length === cases * 4 && new Set(spanIds).size === spanIds.length
process.exitCode = isWhole && server.scores.size === cases * 2 + 7 ? 0 : 1
