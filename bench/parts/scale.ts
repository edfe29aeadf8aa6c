import { evalbound } from '../contenders/evalbound.js'
import { vitest } from '../contenders/vitest.js'
import { race } from '../measure/race.js'
import { ratio, resultTable, usageOf } from '../measure/results.js'
import { sized } from '../options.js'
import { megabytes, times, whole } from '../table.js'
import { target } from '../target.js'
import type { Part } from './part.js'

const contenders = [evalbound, vitest]

export const scale: Part = {
  name: 'scale',
  title: 'Ten times as many instant cases',
  contenders,
  async run() {
    const [few, many] = [sized(10_000), sized(100_000)]
    const label = (name: string, cases: number): string => `${name}, ${whole(cases)}`
    const entries = contenders.flatMap(({ name, job }) =>
      [few, many].map((cases) => ({ name: label(name, cases), job: () => job('instant', cases) })),
    )
    const results = await race('scale', entries, { runs: 3, seconds: 7 })

    const [small, large] = [label(evalbound.name, few), label(evalbound.name, many)]
    const [growth, peak] = [ratio(results, large, small), usageOf(results, large)?.peakMb]
    return {
      markdown: resultTable('Cases', results, small),
      targets: [
        target(`${whole(many)} cases: at most 12× the time of ${whole(few)}`, growth, times, (value) => value <= 12),
        target(`${whole(many)} cases: under 2 GB`, peak, megabytes, (value) => value < 2048),
      ],
    }
  },
}
