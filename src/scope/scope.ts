import { AsyncLocalStorage } from 'node:async_hooks'
import type { Categories } from '../core/categories.js'
import type { Judge } from '../core/judge.js'
import type { Outcome, ScoreDetail } from '../core/score.js'
import type { RunSettings } from '../core/settings.js'
import type { Span } from '../core/span.js'

/** What a matcher needs from the case that it runs in. */
export interface Grading {
  input: unknown
  categories: Categories
  /** The area's judge. Left out when `EVAL_JUDGE` decides. */
  judge?: Judge
  /** The names of the judges that were asked. */
  judgesAsked: Set<string>
  record(metric: string, outcome: Outcome, detail?: ScoreDetail): void
  /** The case ends only after this settles, and fails if it rejects, so a forgotten `await` loses nothing. */
  track(matcher: Promise<unknown>): void
}

export interface Timer {
  readonly limitMs: number
  /** Stops the clock until the returned function is called. Pauses may overlap. */
  pause(): () => void
  /** Puts the deadline off by a wait that is only estimated, and may be revised. It still counts as latency. */
  excuse(waitedMs: () => number): void
}

export interface Scope {
  run?: RunSettings
  grading?: Grading
  timer?: Timer
  /** How many agent calls the area asks for at once. */
  concurrency?: number
  /** The list that a span started here joins. */
  spans?: Span[]
}

// One store for everything, because on Node 20 each store taxes every promise in the process.
const storage = new AsyncLocalStorage<Scope>()

/** Follows the async call chain, so concurrent cases never mix. Empty outside `evalCases`. */
export function currentScope(): Scope {
  return storage.getStore() ?? {}
}

/** Runs `task` in the current scope with some fields replaced. */
export function inScope<Result>(changes: Scope, task: () => Result): Result {
  // On Node 20 a second spread is several times slower than this.
  return storage.run(Object.assign({}, storage.getStore(), changes), task)
}
