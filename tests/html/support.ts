import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Parser } from 'htmlparser2'
import { onTestFinished } from 'vitest'
import { writeHtml } from '../../src/report/html/write.js'
import { summarise } from '../../src/summary/summarise.js'

export const scored = (value, more = {}) => ({ status: 'scored', value, ...more })

export const record = (id, value, more = {}) => ({
  area: 'a',
  id,
  repeat: 0,
  fingerprint: id,
  status: 'graded',
  scores: { ok: scored(value) },
  input: id,
  startedAt: 0,
  latencyMs: 1,
  reply: { text: 'reply' },
  ...more,
})

export function summaryOf(records, plan = {}) {
  const cases = new Set(records.map(({ id }) => id)).size
  const base = { name: 'a', file: 'a.eval.ts', dataset: { name: 'a' }, digest: '', cases, units: cases, repeats: 1 }
  const results = records.filter(({ status }) => status !== 'halted')
  const areas = [{ plan: { ...base, thresholds: { ok: 0.8 }, ...plan }, results }]
  const found = { runId: 'run', startedAt: 0, areas, problems: [], filesNotRun: [], hasCrash: false }
  return summarise(found, { confidence: 0.95, seed: 1 })
}

/** Writes the page of a saved run, and reads it back as an HTML parser sees it. */
export function writePage(records, { summary = summaryOf(records), budget = undefined, tail = '' } = {}) {
  const dir = mkdtempSync(join(tmpdir(), 'evalbound-html-'))
  onTestFinished(() => rmSync(dir, { recursive: true }))
  writeFileSync(join(dir, 'cases.jsonl'), records.map((item) => `${JSON.stringify(item)}\n`).join('') + tail)
  writeHtml(dir, summary, budget)
  return readPage(readFileSync(join(dir, 'index.html'), 'utf8'))
}

export function readPage(html) {
  const elements = []
  let open
  new Parser({
    onopentag: (name, attributes) => {
      open = { name, attributes, text: '' }
      elements.push(open)
    },
    ontext: (text) => {
      if (open) open.text += text
    },
    onclosetag: () => {
      open = undefined
    },
  }).end(html)
  const blocks = (type) => elements.filter(({ attributes }) => attributes.type === type).map(({ text }) => text)
  const batches = blocks('application/jsonl')
  return {
    html,
    elements,
    batches,
    summary: JSON.parse(blocks('application/json')[0]),
    records: batches.flatMap((batch) => batch.split('\n').filter(Boolean)).map((line) => JSON.parse(line)),
  }
}
