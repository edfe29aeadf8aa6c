import { evalbound } from '../contenders/evalbound.js'
import { vitest } from '../contenders/vitest.js'
import { expectOutput, type Job } from '../measure/job.js'
import { type Entry, race } from '../measure/race.js'
import { ratio } from '../measure/results.js'
import { REPO, sized } from '../options.js'
import { seconds, table, times, whole } from '../table.js'
import type { Part } from './part.js'

export interface Feature {
  name: string
  /** What `sizes` count. */
  unit: string
  /** A small input and a large one. A feature that takes no input has only the first. */
  sizes: [number, number] | [number]
  job(size: number): Job | Promise<Job>
}

export const VITEST_START: Entry = { name: 'a plain Vitest start', job: () => vitest.job('instant', 1) }
export const NODE_START: Entry = {
  name: 'a bare Node start',
  job: () => ({ dir: REPO, argv: [process.execPath, '-p', '1'], check: (output) => expectOutput(output, /^1$/m) }),
}

/** Times each feature on a small and a large input, against the start that no feature can go below. */
export function featurePart(name: string, title: string, start: Entry, features: Feature[]): Part {
  return { name, title, contenders: [vitest, evalbound], run: () => timeFeatures(name, start, features) }
}

async function timeFeatures(label: string, start: Entry, features: Feature[]): ReturnType<Part['run']> {
  const entriesOf = ({ name, unit, sizes, job }: Feature): (Entry & { input: string })[] =>
    sizes.map(sized).map((size) => {
      const input = unit && `${whole(size)} ${unit}`
      return { name: `${name} ${input}`.trim(), input, job: () => job(size) }
    })
  const results = await race(label, [start, ...features.flatMap(entriesOf)], { runs: 3, seconds: 1.5 })

  const show = (value: number | undefined): string => (value === undefined ? '' : times(value))
  const rows = features.map((feature) => {
    const [small, large] = entriesOf(feature)
    const cells = [small, large].flatMap((entry) => {
      const { usage, problem = '' } = results.find(({ name }) => name === entry?.name) ?? {}
      if (!entry || !usage) return [entry?.input ?? '', problem, '']
      return [entry.input, seconds(usage.wallSeconds), show(ratio(results, entry.name, start.name))]
    })
    const { usage } = results.find(({ name }) => name === large?.name) ?? {}
    const growth = small && large && ratio(results, large.name, small.name)
    return [feature.name, ...cells, show(growth), ...(usage ? [seconds(usage.cpuSeconds), whole(usage.peakMb)] : [])]
  })
  const { usage, problem } = results[0] ?? {}
  const header = ['', 'Small', 'Wall s', '÷ start', 'Large', 'Wall s', '÷ start', 'Large ÷ small', 'CPU s', 'Peak MB']
  const note = `The start is ${start.name}: ${usage ? `${seconds(usage.wallSeconds)} s` : problem}.`
  return { markdown: `${note} CPU time and memory are for the large input.\n\n${table(header, rows)}` }
}
