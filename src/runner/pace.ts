import { setImmediate } from 'node:timers'
import { type Channel, openChannel } from '../agents/channel.js'
import { selfPacingAgents } from '../core/agent.js'
import type { CallTimer } from '../scope/timer.js'
import { CASES_AT_ONCE } from './channel.js'
import type { EvalOptions } from './options.js'

/** The most that an adapter's own policy grows to. */
const SELF_PACED_CASES = 256
/** A function may turn throttling into a crash or an apology, which would be scored, so its limit never grows. */
const FUNCTION_CALLS = CASES_AT_ONCE / 2

/** How many of the area's tests Vitest must let run at once. */
export function casesAtOnce({ concurrency, agent, variants = {} }: EvalOptions): number {
  const isSelfPacing = (agent ? [agent] : Object.values(variants)).every((each) => selfPacingAgents.has(each))
  return concurrency ?? (isSelfPacing ? SELF_PACED_CASES : CASES_AT_ONCE)
}

/** Puts an area's plain functions under the request policy, which the adapters bring with them. */
export class FunctionPace {
  readonly #channel: Channel
  #callsEnded = 0
  #callsUnderWay = 0
  #looksNextTurn = false
  #hasWaited = false

  constructor(area: string, concurrency: number = FUNCTION_CALLS) {
    this.#channel = openChannel({
      endpoint: `The model of the agent in "${area}"`,
      concurrency,
      setupHint: '',
      causeOf: () => 'agent',
    })
  }

  run<Result>(caseId: string, timer: CallTimer, call: () => Result | Promise<Result>): Result | Promise<Result> {
    const paced = (attempt: typeof call): Promise<Result> =>
      this.#channel({ caseId, signal: timer.signal }, async () => this.#watch(attempt()))
    if (this.#hasWaited || this.#callsEnded < FUNCTION_CALLS) return paced(call)

    // A function that has never waited for anything has no server to overload, and pacing would be most of its time.
    // Its replies may have come from a cache, though, so it is still watched, and the policy gets its errors.
    return this.#watch(call(), (error) => {
      let attempts = 0
      return paced(() => (attempts++ === 0 ? Promise.reject(error) : call()))
    })
  }

  #watch<Result>(
    returned: Result | Promise<Result>,
    recover: (error: unknown) => Promise<Result> = rethrow,
  ): Result | Promise<Result> {
    if (!('then' in Object(returned))) {
      this.#callsEnded++
      return returned
    }
    this.#callsUnderWay++
    if (!this.#looksNextTurn && !this.#hasWaited) {
      this.#looksNextTurn = true
      setImmediate(() => {
        this.#looksNextTurn = false
        this.#hasWaited = this.#callsUnderWay > 0
      })
    }
    return Promise.resolve(returned).then(
      (result) => {
        this.#end()
        return result
      },
      (error) => {
        this.#end()
        return recover(error)
      },
    )
  }

  #end(): void {
    this.#callsUnderWay--
    this.#callsEnded++
  }
}

function rethrow(error: unknown): never {
  throw error
}
