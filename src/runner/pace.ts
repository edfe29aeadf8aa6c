import pLimit from 'p-limit'
import { selfPacingAgents } from '../core/agent.js'
import { CASES_AT_ONCE } from './channel.js'
import type { EvalOptions } from './options.js'

/** The most that an adapter's own policy grows to. */
const SELF_PACED_CASES = 256

type Slot = <Result>(task: () => Promise<Result>) => Promise<Result>

export interface Slots {
  forCase: Slot
  forAgent: Slot
}

const unlimited: Slot = (task) => task()

/** How many of the area's tests Vitest must let run at once. */
export function casesAtOnce(options: EvalOptions): number {
  return options.concurrency ?? (isSelfPacing(options) ? SELF_PACED_CASES : CASES_AT_ONCE)
}

export function slotsFor(options: EvalOptions): Slots {
  if (options.concurrency) return { forCase: pLimit(options.concurrency), forAgent: unlimited }
  // A plain function cannot say that it is throttled. Half the cases are with it while the judge has the other half.
  return { forCase: unlimited, forAgent: isSelfPacing(options) ? unlimited : pLimit(CASES_AT_ONCE / 2) }
}

function isSelfPacing({ agent, variants = {} }: EvalOptions): boolean {
  return (agent ? [agent] : Object.values(variants)).every((each) => selfPacingAgents.has(each))
}
