import type { RunnerTestFile } from 'vitest'
import { groupBy } from '../core/collections.js'
import type { CaseResult } from '../core/record.js'
import { terminalText } from '../report/escape.js'
import { areasIn, type FoundArea } from './read-tasks.js'

const FIRST_LINE_MS = 5000
const MAX_GAP_MS = 30_000

/** Prints how far each area has got, less and less often, so that a long run shows life even in a CI log. */
export class Progress {
  readonly #files: RunnerTestFile[] = []
  readonly #startedAt = Date.now()
  readonly #print: (line: string) => void
  #timer: NodeJS.Timeout | undefined

  constructor(print: (line: string) => void) {
    this.#print = print
    this.#schedule(FIRST_LINE_MS)
  }

  follow(file: RunnerTestFile): void {
    this.#files.push(file)
  }

  stop(): void {
    clearTimeout(this.#timer)
  }

  #schedule(gapMs: number): void {
    this.#timer = setTimeout(() => {
      const running = this.#files.flatMap((file) => areasIn(file).areas).flatMap(progressOf)
      const seconds = Math.round((Date.now() - this.#startedAt) / 1000)
      if (running.length > 0) this.#print(terminalText(`evalbound, ${seconds} s: ${running.join(' · ')}`))
      this.#schedule(Math.min(gapMs * 1.5, MAX_GAP_MS))
    }, gapMs).unref()
  }
}

/** Nothing for an area with no case left to run. */
function progressOf({ plan, results, lost: left }: FoundArea): string[] {
  if (left === 0) return []
  const ended = [...groupBy(results, ({ id }) => id).values()]
  const errors = ended.filter((calls) => calls.some(hasError)).length
  return [`${plan.name} ${ended.length}/${ended.length + left}${errors > 0 ? ` (${errors} with errors)` : ''}`]
}

function hasError({ status, scores }: CaseResult): boolean {
  return status === 'agent_error' || Object.values(scores).some((outcome) => outcome.status === 'judge_error')
}
