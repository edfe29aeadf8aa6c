import { closeSync, openSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { packagePath } from '../../core/package-path.js'
import { casesFile, htmlFile } from '../../runs/layout.js'
import type { Summary } from '../../summary/summary.js'
import { headline } from '../headline.js'
import { caseBatches } from './case-batches.js'
import { CASES_TYPE, type PageSummary, SUMMARY_SLOT, SUMMARY_TYPE } from './page-data.js'

/** Writes `index.html` into a saved run: the built page, the summary, and the cases as they stream from disk. */
export function writeHtml(dir: string, summary: Summary, budgetBytes?: number): void {
  const page = readFileSync(packagePath('dist/page.html'))
  const slot = page.indexOf(SUMMARY_SLOT)
  const shown: PageSummary = { ...summary, headline: headline(summary) }
  const draft = `${htmlFile(dir)}.${process.pid}.tmp`
  const file = openSync(draft, 'w')
  try {
    writeFileSync(file, page.subarray(0, slot))
    writeData(file, SUMMARY_TYPE, Buffer.from(JSON.stringify(shown)))
    writeFileSync(file, page.subarray(slot + SUMMARY_SLOT.length))
    for (const batch of caseBatches(casesFile(dir), summary, budgetBytes)) writeData(file, CASES_TYPE, batch)
  } finally {
    closeSync(file)
  }
  renameSync(draft, htmlFile(dir))
}

/**
 * JSON has "<" only inside strings, where its escape means the same, and without it nothing can end the element.
 * Latin-1 maps bytes to characters one to one, so the UTF-8 passes through without being decoded.
 */
function writeData(file: number, type: string, json: Buffer): void {
  const inert = json.includes('<') ? Buffer.from(json.toString('latin1').replaceAll('<', '\\u003c'), 'latin1') : json
  for (const piece of [`<script type="${type}">`, inert, '</script>\n']) writeFileSync(file, piece)
}
