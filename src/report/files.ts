import { writeFileAtomic } from '../core/files.js'
import { markdownFile, summaryFile } from '../runs/layout.js'
import type { Summary } from '../summary/summary.js'
import { fullReport } from './gate-report.js'
import { writeHtml } from './html/write.js'
import { renderMarkdown } from './markdown.js'

/** Writes every view of the summary into a saved run that already holds its `cases.jsonl`. */
export function writeReports(dir: string, summary: Summary): void {
  writeFileAtomic(summaryFile(dir), `${JSON.stringify(summary, null, 2)}\n`)
  writeFileAtomic(markdownFile(dir), renderMarkdown(fullReport(summary)))
  writeHtml(dir, summary)
}
