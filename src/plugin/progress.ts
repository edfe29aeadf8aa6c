import type { AreaPlan } from '../core/area.js'
import { terminalText } from '../report/escape.js'
import type { CaseMeta } from '../runner/channel.js'

const FIRST_LINE_MS = 5000
const MAX_GAP_MS = 30_000

/** Prints how far each area has got, less and less often, so that a long run shows life even in a CI log. */
export class Progress {
  readonly #areas = new Map<string, { cases: number; done: number; errors: number }>()
  readonly #startedAt = Date.now()
  readonly #print: (line: string) => void
  #timer: NodeJS.Timeout | undefined

  constructor(print: (line: string) => void) {
    this.#print = print
    this.#schedule(FIRST_LINE_MS)
  }

  expect({ name, cases }: AreaPlan): void {
    const area = this.#areas.get(name) ?? { cases: 0, done: 0, errors: 0 }
    area.cases += cases
    this.#areas.set(name, area)
  }

  count({ area: name, results = [] }: CaseMeta): void {
    const area = this.#areas.get(name)
    if (!area) return
    area.done++
    for (const { status, scores } of results) {
      if (status === 'agent_error' || Object.values(scores).some((outcome) => outcome.status === 'judge_error'))
        area.errors++
    }
  }

  stop(): void {
    clearTimeout(this.#timer)
  }

  #schedule(gapMs: number): void {
    this.#timer = setTimeout(() => {
      const running = [...this.#areas]
        .filter(([, { done, cases }]) => done < cases)
        .map(
          ([name, { done, cases, errors }]) =>
            `${name} ${done}/${cases}${errors > 0 ? ` (${errors} with errors)` : ''}`,
        )
      const seconds = Math.round((Date.now() - this.#startedAt) / 1000)
      if (running.length > 0) this.#print(terminalText(`evalbound, ${seconds} s: ${running.join(' · ')}`))
      this.#schedule(Math.min(gapMs * 1.5, MAX_GAP_MS))
    }, gapMs).unref()
  }
}
