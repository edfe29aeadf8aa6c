import { evalbound } from '../contenders/evalbound.js'
import { evalite } from '../contenders/evalite.js'
import { promptfoo } from '../contenders/promptfoo.js'
import { ragas } from '../contenders/ragas.js'
import { vitest } from '../contenders/vitest.js'
import { vitestEvals } from '../contenders/vitest-evals.js'
import { race } from '../measure/race.js'
import { ratio, resultTable } from '../measure/results.js'
import { sized } from '../options.js'
import { times, whole } from '../table.js'
import { type Target, target } from '../target.js'
import type { Part } from './part.js'

const contenders = [vitest, evalbound, vitestEvals, evalite, promptfoo, ragas]

export const instant: Part = {
  name: 'instant',
  title: 'Instant cases, all reports written',
  contenders,
  async run() {
    const tables: string[] = []
    const targets: Target[] = []
    for (const size of [15, 1000, 10_000]) {
      const cases = sized(size)
      const label = `${whole(cases)} cases`
      const entries = contenders
        // evalite does not finish 10,000 cases.
        .filter((contender) => contender !== evalite || size === 1000)
        .map(({ name, job }) => ({ name, job: () => job('instant', cases) }))
      const results = await race(label, entries, { runs: 5, seconds: size < 10_000 ? 7 : 12 })
      tables.push(resultTable(label, results, vitest.name))

      const overhead = ratio(results, evalbound.name, vitest.name)
      targets.push(target(`${label}: at most 1.3× plain Vitest's time`, overhead, times, (value) => value <= 1.3))
      if (size < 10_000) continue
      const lead = (peer: string): number | undefined => ratio(results, peer, evalbound.name)
      targets.push(
        target(`${label}: faster than vitest-evals`, lead(vitestEvals.name), times, (value) => value > 1),
        target(`${label}: 15× as fast as promptfoo`, lead(promptfoo.name), times, (value) => value >= 15),
      )
    }
    return { markdown: tables.join('\n\n'), targets }
  },
}
