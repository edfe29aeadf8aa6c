import { clearImmediate, setImmediate } from 'node:timers'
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
    // A function that has never waited for anything has no server to overload, and pacing would be most of its time.
    if (this.#callsEnded >= FUNCTION_CALLS && !this.#hasWaited) return call()
    return this.#channel({ caseId, signal: timer.signal }, async () => {
      const nextTurn = setImmediate(() => {
        this.#hasWaited = true
      })
      try {
        return await call()
      } finally {
        clearImmediate(nextTurn)
        this.#callsEnded++
      }
    })
  }
}
