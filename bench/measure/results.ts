import { seconds, table, times, whole } from '../table.js'
import type { Usage } from './job.js'
import type { Result } from './race.js'

export function usageOf(results: Result[], name: string): Usage | undefined {
  return results.find((result) => result.name === name)?.usage
}

/** How many times as long `name` took as `base`. */
export function ratio(results: Result[], name: string, base: string): number | undefined {
  const [usage, baseUsage] = [usageOf(results, name), usageOf(results, base)]
  return usage && baseUsage && usage.wallSeconds / baseUsage.wallSeconds
}

export function resultTable(heading: string, results: Result[], base: string): string {
  const rows = results.map(({ name, runs, usage, problem = '' }) => {
    if (!usage) return [name, problem]
    const relative = ratio(results, name, base)
    const costs = [seconds(usage.wallSeconds), seconds(usage.cpuSeconds), whole(usage.peakMb)]
    return [name, ...costs, relative ? times(relative) : '', String(runs)]
  })
  return table([heading, 'Wall s', 'CPU s', 'Peak MB', `Wall ÷ ${base}`, 'Runs'], rows)
}
