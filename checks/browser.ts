// Drives reports from real runs in Chromium. After `npm run build`: npx tsx checks/browser.ts [folder for screenshots]
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { cutShortReport, failingReport, largeReport, markupReport, sampleReport } from './browser/runs.js'
import { cutShort, failing, inertMarkup, keyboard, large, sample } from './browser/scenarios.js'
import { launch, visit } from './browser/visit.js'

const screenshots = process.argv[2]
const scratch = mkdtempSync(join(tmpdir(), 'evalbound-browser-'))
const browser = await launch()
try {
  for (const [makeReport, ...scenarios] of [
    [sampleReport, sample],
    [failingReport, failing, keyboard],
    [markupReport, inertMarkup],
    [cutShortReport, cutShort],
    [largeReport, large],
  ] as const) {
    const file = makeReport(join(scratch, makeReport.name))
    for (const scenario of scenarios) {
      console.log(scenario.name)
      await visit(browser, file, (page) => scenario(page, screenshots)).catch((error) => {
        console.error(error)
        process.exitCode = 1
      })
    }
  }
} finally {
  await browser.close()
  rmSync(scratch, { recursive: true, force: true })
}
