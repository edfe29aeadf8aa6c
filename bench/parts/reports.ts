import { cpSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { cliCommand, latestSummary } from '../contenders/evalbound.js'
import { expectEqual, expectOutput, type Job, runJob } from '../measure/job.js'
import { featurePart, VITEST_START } from './features.js'
import { tracedJob } from './traces.js'

export const RUN_SIZES: [number, number] = [15, 10_000]
/** A copy of the baseline, which stays when the `baseline` command is timed. */
export const EARLIER_RUN = 'earlier.json'

const savedRuns = new Map<number, Promise<Job>>()

/** A project that holds a finished run and a slightly worse baseline, and the job that runs it again. */
export function savedRun(cases: number): Promise<Job> {
  const saved = savedRuns.get(cases) ?? saveRun(cases)
  savedRuns.set(cases, saved)
  return saved
}

function baselineJob(dir: string): Job {
  return { dir, argv: cliCommand('baseline'), check: (output) => expectOutput(output, /baseline\.json/) }
}

async function saveRun(cases: number): Promise<Job> {
  const worse = tracedJob('saved', cases, 1000, 0.4)
  await runJob(`preparing an earlier run of ${cases} cases`, worse)
  await runJob('preparing its baseline', baselineJob(worse.dir))
  cpSync(join(worse.dir, 'reports/baseline.json'), join(worse.dir, EARLIER_RUN))
  const job = { ...worse, env: { ...worse.env, FAILING_SHARE: '0.3' }, prepare: undefined }
  await runJob(`preparing a run of ${cases} cases`, job)
  return job
}

async function reportJob(cases: number): Promise<Job> {
  const job = await savedRun(cases)
  return {
    ...job,
    check(output) {
      job.check(output)
      expectEqual('compared with the baseline', latestSummary(job.dir).baseline?.changes.length, 2)
      expectEqual('errors.csv written', existsSync(join(job.dir, 'reports/latest/errors.csv')), true)
    },
  }
}

export const reports = featurePart('reports', 'Reports, in a whole run', VITEST_START, [
  { name: 'traces, 30% wrong, error analysis, baseline', unit: 'cases', sizes: RUN_SIZES, job: reportJob },
])
