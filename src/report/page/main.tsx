import { render } from 'preact'
import { CASES_TYPE, type PageRecord, type PageSummary, SUMMARY_TYPE } from '../html/page-data.js'
import { App } from './app.js'
import { CaseIndex } from './cases/case-index.js'

/** The data blocks are removed as they are read, so that their text is not held twice. */
function* takeData<Item>(type: string): Generator<Item> {
  for (const block of document.querySelectorAll(`script[type="${type}"]`)) {
    for (const line of block.textContent.split('\n')) if (line.trim()) yield JSON.parse(line)
    block.remove()
  }
}

const [summary] = [...takeData<PageSummary>(SUMMARY_TYPE)] as [PageSummary]
const root = document.getElementById('app') as HTMLElement
root.replaceChildren()
document.title = `${summary.status.toUpperCase()} · evalbound report`
render(<App summary={summary} />, root)

document.addEventListener('DOMContentLoaded', () => {
  try {
    render(<App summary={summary} index={new CaseIndex(summary.areas, takeData<PageRecord>(CASES_TYPE))} />, root)
  } catch (error) {
    // A list that silently lacks cases would be worse than none.
    const fault = `The cases could not be read, so this file may be damaged or cut short (${error}).`
    render(<App summary={summary} fault={fault} />, root)
  }
})
