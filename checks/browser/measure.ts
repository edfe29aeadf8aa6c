// Times writing and opening the page of a saved run of large.eval.ts:
// npx tsx checks/browser/measure.ts <run folder>
import { statSync } from 'node:fs'
import { writeHtml } from '../../src/report/html/write.js'
import { casesFile, htmlFile } from '../../src/runs/layout.js'
import { readSummary } from '../../src/runs/saved-run.js'

const dir = process.argv[2] as string
const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`

const summary = readSummary(dir)
const before = process.cpuUsage()
writeHtml(dir, summary)
const { user, system } = process.cpuUsage(before)
console.log(`${megabytes(statSync(casesFile(dir)).size)} of cases, ${megabytes(statSync(htmlFile(dir)).size)} of page`)
console.log(
  `written in ${Math.round((user + system) / 1000)} ms of CPU, ${megabytes(process.resourceUsage().maxRSS * 1024)} at peak`,
)

// Loaded only now, so that the peak above is the writer's.
const { launch, timeToUse, visit } = await import('./visit.js')
const browser = await launch()
await visit(browser, htmlFile(dir), async (page) => console.log(`usable in ${await timeToUse(page, '订单 n4997?')} ms`))
await browser.close()
