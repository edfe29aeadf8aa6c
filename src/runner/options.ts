import type { StandardSchemaV1 } from '@standard-schema/spec'
import type { Agent, Reply } from '../core/agent.js'
import type { Budgets } from '../core/area.js'
import type { EvalCase, Turn, Untyped } from '../core/case.js'
import type { Categories } from '../core/categories.js'
import { InputError } from '../core/errors.js'
import type { Judge } from '../core/judge.js'
import {
  BOOLEAN,
  COUNT,
  checkOptions,
  describeValue,
  FUNCTION,
  isFunction,
  isRecord,
  isScore,
  isString,
  type OptionRule,
  POSITIVE,
} from '../core/options.js'
import type { Span } from '../core/span.js'
import type { CaseSource } from '../datasets/load.js'

export interface EvalOptions<Input = Untyped, Expected = Untyped> {
  /** A path from the project root, the cases themselves, or `langfuseDataset(name)`. */
  from: string | readonly EvalCase<Input, NoInfer<Expected>>[] | CaseSource
  /** Give this or `variants`. */
  agent?: Agent<Input>
  /** Several agents on the same cases, by name. The first is the gated one. */
  variants?: Record<string, Agent<Input>>
  /** Without it, `EVAL_JUDGE` decides. */
  judge?: Judge
  /** The lower confidence bound that each metric must reach. Other metrics are only tracked. */
  thresholds?: Record<string, number>
  /** Agent calls for each case, averaged. Default 1. */
  repeats?: number
  /** Stop once every gated metric is decided. */
  stopEarly?: boolean
  /** The most cases under way at once. By default 32 are with the agent while up to 32 more are graded. */
  concurrency?: number
  /** Milliseconds for one agent call, without time spent queued. Default 60,000. */
  timeout?: number
  /** Types and checks `expected`: a Zod, Valibot or other Standard Schema. */
  schema?: StandardSchemaV1<unknown, Expected>
  /** Replaces the nine default kinds of clarifying question. */
  categories?: Categories
  budgets?: Budgets
  /** Have the judge read each step of a case that lost points, for the error analysis. */
  reviewSteps?: boolean
  /** Files or folders that the agent reads from disk. In watch mode, an edit there re-runs the area. */
  watch?: string[]
}

export interface CaseContext<Input = Untyped, Expected = Untyped> {
  input: Input
  expected: Expected
  history: Turn[]
  reply: Reply
  /** The agent's trace. */
  spans: Span[]
  readonly judge: Judge
  /** The last span of this name. A matcher given one scores its output. */
  step(name: string): Span
  /** Records a metric of your own, in 0..1. With `step`, the error analysis can blame that step. */
  score(metric: string, value: number, reason?: string, step?: Span): void
  /** Leaves this case out of a metric that does not apply to it. */
  exempt(metric: string, reason: string): void
}

export type CaseBody<Input = Untyped, Expected = Untyped> = (context: CaseContext<Input, Expected>) => unknown

const recordOf =
  (accepts: (value: unknown) => boolean) =>
  (value: unknown): boolean =>
    isRecord(value) && Object.keys(value).length > 0 && Object.values(value).every(accepts)

const RULES: Record<keyof EvalOptions, OptionRule> = {
  from: ['a dataset', () => true], // The loader says what is wrong with it.
  agent: FUNCTION,
  variants: ['an object of agents by name', recordOf(isFunction)],
  judge: ['a judge, such as offlineJudge()', (value) => isRecord(value) && isString(value.name)],
  thresholds: ['an object of thresholds by metric', isRecord],
  repeats: COUNT,
  stopEarly: BOOLEAN,
  concurrency: COUNT,
  timeout: [
    'milliseconds, from 1 to 2,147,483,647',
    (value) => typeof value === 'number' && value >= 1 && value < 2 ** 31,
  ],
  schema: ['a Standard Schema, such as a Zod one', (value) => '~standard' in Object(value)],
  categories: ['an object of descriptions by category name', recordOf(isString)],
  budgets: ['an object', isRecord],
  reviewSteps: BOOLEAN,
  watch: ['a list of paths', (value) => Array.isArray(value) && value.every(isString)],
}

const BUDGET_RULES: Record<keyof Budgets, OptionRule> = { p95LatencyMs: POSITIVE, costPerCase: POSITIVE }

export function checkEvalOptions(area: string, options: EvalOptions, body: unknown): void {
  const owner = `evalCases in "${area}"`
  checkOptions(owner, options, RULES)
  checkOptions(`${owner}: budgets`, options.budgets ?? {}, BUDGET_RULES)
  const refuse = (cause: string): never => {
    throw new InputError(`${owner}: ${cause}`)
  }
  const thresholds = Object.entries(options.thresholds ?? {})
  for (const [metric, threshold] of thresholds) {
    if (!isScore(threshold)) refuse(`the threshold of ${metric} must be in 0..1, not ${describeValue(threshold)}.`)
  }
  if (!isFunction(body)) refuse('the second argument must be the function that scores a case.')
  if (!options.agent && !options.variants) refuse('give it an "agent".')
  if (options.agent && options.variants)
    refuse('give "agent" or "variants", not both. The first variant is the gated one.')
  if (options.stopEarly && thresholds.length === 0) refuse('"stopEarly" needs a threshold to decide.')
  if (options.stopEarly && options.variants) refuse('"variants" are compared on every case, so leave "stopEarly" out.')
}
