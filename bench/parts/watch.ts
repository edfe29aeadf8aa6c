import { appendFileSync, cpSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { EVALBOUND_HOME, evalbound, latestSummary } from '../contenders/evalbound.js'
import { emptyProject } from '../contenders/project.js'
import { vitestCommand } from '../contenders/vitest.js'
import { expectEqual, saveLog } from '../measure/job.js'
import { type Launched, launch } from '../measure/launch.js'
import { median } from '../measure/race.js'
import { options, REPO } from '../options.js'
import { seconds, table } from '../table.js'
import { type Target, target } from '../target.js'
import type { Part } from './part.js'

const SAMPLE = ['agent', 'setup', 'evals', 'fixtures', 'vitest.config.ts']
const EDITED = ['agent/consultant/prompt.md', 'fixtures/rag.jsonl', 'evals/tools.eval.ts']
const EDITS = options.quick ? 1 : 3
const PATIENCE_MS = 60_000
const PAUSE_MS = 500

export const watch: Part = {
  name: 'watch',
  title: 'Watch mode on the offline sample, from an edit to the new table',
  contenders: [evalbound],
  async run() {
    const dir = emptyProject(evalbound.name, 'sample')
    for (const path of SAMPLE) cpSync(join(REPO, path), join(dir, path), { recursive: true })
    const child = await launch({ dir, argv: vitestCommand(EVALBOUND_HOME, 'watch', '--project', 'evals') })
    const samples = EDITED.map((file) => ({ file, waits: [] as number[], tests: '' }))
    try {
      await printed(child, 0, /^\s*PASS: /m)
      for (let edit = 0; edit < EDITS; edit++) {
        for (const sample of samples) {
          await sleep(PAUSE_MS)
          const [from, { runId }, editedAt] = [child.output().length, latestSummary(dir), performance.now()]
          appendFileSync(join(dir, sample.file), '\n')
          await printed(child, from, /^\s*PASS: /m)
          sample.waits.push((performance.now() - editedAt) / 1000)
          await printed(child, from, /Waiting for file changes/)
          sample.tests = (await printed(child, from, /Tests +(\d+) passed/))[1] ?? ''
          expectEqual('a new run was saved', latestSummary(dir).runId !== runId, true)
        }
      }
    } finally {
      child.stop()
      await child.exited
    }

    const show = (wait: number): string => `${seconds(wait)} s`
    const targets: Target[] = samples.map(({ file, waits }) =>
      target(`Watch, after an edit to ${file}: under 1 s`, median(waits), show, (wait) => wait < 1),
    )
    const rows = samples.map(({ file, tests, waits }) => [file, tests, seconds(median(waits)), String(waits.length)])
    return { markdown: table(['Edited', 'Cases run again', 'Wall s', 'Runs'], rows), targets }
  },
}

async function printed(child: Launched, from: number, pattern: RegExp): Promise<RegExpExecArray> {
  const deadline = performance.now() + PATIENCE_MS
  while (performance.now() < deadline) {
    const match = pattern.exec(child.output().slice(from))
    if (match) return match
    await sleep(15)
  }
  throw new Error(`the watch never printed ${pattern} (output in ${saveLog('watch', child.output())})`)
}
