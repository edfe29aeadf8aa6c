import { messageOf } from '../../src/core/errors.js'
import { readHandover } from '../handover.js'
import { options } from '../options.js'
import { type Job, runJob, type Usage } from './job.js'

export interface Entry {
  name: string
  /** Called only when the entry is not skipped. */
  job(): Job | Promise<Job>
}

/** Medians, or the reason that there are none. */
export interface Result {
  name: string
  runs: number
  usage?: Usage
  problem?: string
}

/** An entry runs again until it reaches either limit, so short runs get a median and long ones run once. */
export interface Budget {
  runs: number
  seconds: number
}

/** Runs the entries in turn, round after round, so that a change in the machine's speed falls on all of them. */
export async function race(label: string, entries: Entry[], budget: Budget): Promise<Result[]> {
  const { skipped } = readHandover()
  const lanes = entries.map((entry) => ({
    entry,
    job: undefined as Job | undefined,
    samples: [] as Usage[],
    problem: skipped[entry.name] && `skipped: ${skipped[entry.name]}`,
  }))

  for (let round = 0; round < (options.quick ? 1 : budget.runs); round++) {
    for (const lane of lanes) {
      const spent = lane.samples.reduce((total, { wallSeconds }) => total + wallSeconds, 0)
      if (lane.problem || spent >= budget.seconds) continue
      try {
        lane.job ??= await lane.entry.job()
        lane.samples.push(await runJob(`${label}, ${lane.entry.name}`, lane.job))
      } catch (error) {
        lane.problem = `**failed**: ${messageOf(error)}`
        process.exitCode = 1
      }
    }
  }
  return lanes.map(({ entry: { name }, samples, problem }) =>
    problem ? { name, runs: 0, problem } : { name, runs: samples.length, usage: medianUsage(samples) },
  )
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b)
  const middle = (sorted.length - 1) / 2
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2
}

function medianUsage(samples: Usage[]): Usage {
  const of = (key: keyof Usage): number => median(samples.map((sample) => sample[key]))
  return { wallSeconds: of('wallSeconds'), cpuSeconds: of('cpuSeconds'), peakMb: of('peakMb') }
}
