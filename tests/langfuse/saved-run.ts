import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs'
import { resultOf } from '../../src/core/record.js'
import { writeReports } from '../../src/report/files.js'
import { casesFile } from '../../src/runs/layout.js'
import { summarise } from '../../src/summary/summarise.js'

const STARTED_AT = Date.now()

/** A graded case with a retrieval, and a model call inside a step. */
export function record(id, changes = {}) {
  const timing = { startedAt: STARTED_AT, durationMs: 20 }
  const usage = { model: 'small-model', inputTokens: 100, cachedInputTokens: 30, outputTokens: 7 }
  const model = { name: 'answer/model', kind: 'model', ...timing, usage, cost: 0.002 }
  return {
    area: 'rag',
    id,
    repeat: 0,
    fingerprint: id,
    status: 'graded',
    input: `Где резерв ${id}?`,
    expected: { reference: 'В настройках склада.' },
    reply: { text: 'В настройках.' },
    tags: ['склад'],
    startedAt: STARTED_AT,
    latencyMs: 50,
    scores: {
      ok: { status: 'scored', value: 1, reason: `reason ${id}` },
      tone: { status: 'scored', value: 0.5 },
    },
    spans: [
      { name: 'search', kind: 'retriever', ...timing, input: 'резерв', output: ['a page'] },
      { name: 'answer', kind: 'custom', ...timing, children: [model] },
    ],
    ...changes,
  }
}

export const records = (count, changes = {}) =>
  Array.from({ length: count }, (_, index) => record(`c${index}`, changes))

/** Saves a run of one area, summarised by the real gate. */
export function saveRun(dir, all, planChanges = {}) {
  const cases = new Set(all.map(({ id }) => id)).size
  const dataset = { name: 'fixtures/rag.jsonl' }
  const plan = { name: 'rag', file: 'rag.eval.ts', dataset, digest: '', cases, units: cases, repeats: 1 }
  const areas = [{ plan: { ...plan, thresholds: { ok: 0.5 }, ...planChanges }, results: all.map(resultOf) }]
  const found = { runId: crypto.randomUUID(), startedAt: STARTED_AT, areas, problems: [], filesNotRun: [] }
  const summary = summarise(found, { confidence: 0.95, seed: 1 })
  mkdirSync(dir, { recursive: true })
  writeFileSync(casesFile(dir), '')
  for (const line of all) appendFileSync(casesFile(dir), `${JSON.stringify(line)}\n`)
  writeReports(dir, summary)
  return summary
}
