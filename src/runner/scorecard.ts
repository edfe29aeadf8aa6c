import type { Categories } from '../core/categories.js'
import { mean } from '../core/collections.js'
import { InputError } from '../core/errors.js'
import type { Judge } from '../core/judge.js'
import { describeValue, isScore } from '../core/options.js'
import type { Outcome, ScoreDetail } from '../core/score.js'
import type { Grading } from '../scope/scope.js'
import type { CallTimer } from '../scope/timer.js'

/** Gathers what the body and its matchers record for one agent call. */
export class Scorecard implements Grading {
  readonly judgesAsked = new Set<string>()
  details: Record<string, ScoreDetail> | undefined
  readonly #outcomes = new Map<string, Outcome[]>()
  readonly #exemptions = new Map<string, string>()
  readonly #pending: Promise<unknown>[] = []
  readonly #errors: unknown[] = []
  #isClosed = false

  constructor(
    readonly input: unknown,
    readonly categories: Categories,
    readonly judge?: Judge,
  ) {}

  record(metric: string, outcome: Outcome, detail?: ScoreDetail): void {
    checkName(metric)
    if (this.#isClosed) throw new InputError(`${metric} was scored after its case had ended. Await it in the body.`)
    if (outcome.status === 'scored' && !isScore(outcome.value)) {
      const error = new InputError(
        `the score of ${metric} must be a number in 0..1, not ${describeValue(outcome.value)}.`,
      )
      this.#errors.push(error)
      throw error
    }
    this.#outcomes.set(metric, [...(this.#outcomes.get(metric) ?? []), outcome])
    if (detail) this.details = { ...this.details, [metric]: detail }
  }

  exempt(metric: string, reason: string): void {
    checkName(metric)
    this.#exemptions.set(metric, String(reason ?? 'exempt'))
  }

  track(matcher: Promise<unknown>): void {
    if (!this.#isClosed) this.#pending.push(matcher.catch((error) => this.#errors.push(error)))
  }

  /** Runs the body and every matcher that it began, awaited or not. Returns what they threw. */
  async settle(body: () => unknown, timer: CallTimer): Promise<unknown[]> {
    let returned: unknown
    try {
      returned = body()
    } catch (error) {
      returned = Promise.reject(error)
    }
    // A body that left nothing to wait for cannot hang.
    if (returned !== undefined || this.#pending.length > 0) {
      await timer
        .run(() => this.#finish(returned))
        .catch(() => this.#errors.push(new Error(`Grading did not finish within ${timer.limitMs / 60_000} minutes.`)))
    }
    this.#isClosed = true
    return this.#errors
  }

  async #finish(returned: unknown): Promise<void> {
    try {
      await returned
    } catch (error) {
      this.#errors.unshift(error)
    }
    while (this.#pending.length > 0) await this.#pending.pop()
  }

  scores(): Record<string, Outcome> {
    const scores: Record<string, Outcome> = {}
    for (const [metric, outcomes] of this.#outcomes) scores[metric] = combine(outcomes)
    for (const [metric, reason] of this.#exemptions) scores[metric] = { status: 'exempt', reason }
    return scores
  }
}

function checkName(metric: unknown): void {
  if (typeof metric !== 'string' || metric === '' || metric === '__proto__') {
    throw new InputError(`a metric needs a name, not ${describeValue(metric)}.`)
  }
}

/** A metric recorded twice in one case is their mean, with the lowest one's reason. A judge error spoils it. */
function combine(outcomes: Outcome[]): Outcome {
  const first = outcomes[0] as Outcome
  if (outcomes.length === 1) return first
  const scored = outcomes.filter((outcome) => outcome.status === 'scored').sort((a, b) => a.value - b.value)
  return (
    outcomes.find(({ status }) => status === 'judge_error') ??
    (scored[0] ? { ...scored[0], value: mean(scored.map(({ value }) => value)) } : first)
  )
}
