import { statSync } from 'node:fs'
import { join } from 'node:path'
import { evalbound, evalJob } from '../contenders/evalbound.js'
import { createProject, remove } from '../contenders/project.js'
import { jsonl, plainCases } from '../inputs/cases.js'
import { expectEqual, type Job, runJob } from '../measure/job.js'
import { sized } from '../options.js'
import { megabytes, seconds, table, whole } from '../table.js'
import { target } from '../target.js'
import type { Part } from './part.js'

const CASES = sized(5000)
const TRACE_BYTES = 150_000

export const traces: Part = {
  name: 'traces',
  title: 'Large traces',
  contenders: [evalbound],
  async run() {
    const label = `${whole(CASES)} cases with 150 KB traces`
    const job = tracedJob('traces', CASES, TRACE_BYTES, 0.1)
    const { wallSeconds, cpuSeconds, peakMb } = await runJob(label, job).finally(() => remove(job.dir, 'reports'))
    const row = [label, seconds(wallSeconds), seconds(cpuSeconds), whole(peakMb)]
    return {
      markdown: table(['', 'Wall s', 'CPU s', 'Peak MB'], [row]),
      targets: [target(`${label}: under 1 GB`, peakMb, megabytes, (value) => value < 1024)],
    }
  },
}

/** A five-step agent that fails on a share of its cases. */
export function tracedJob(project: string, cases: number, traceBytes: number, failingShare: number): Job {
  const dir = createProject(evalbound.name, `${project}-${cases}`, { 'cases.jsonl': jsonl(plainCases(cases)) })
  const job = evalJob(dir, 'traces', cases)
  return {
    ...job,
    env: { TRACE_BYTES: String(traceBytes), FAILING_SHARE: String(failingShare) },
    check(output) {
      job.check(output)
      const { size } = statSync(join(dir, 'reports/latest/cases.jsonl'))
      expectEqual('whole traces were saved', size >= cases * traceBytes, true)
    },
  }
}
