import { expect, type MatcherState } from 'vitest'
import { InputError } from '../core/errors.js'
import { currentScope } from '../scope/scope.js'
import type { Result } from './assert.js'
import type { Matcher, MatcherOptions } from './definition.js'

// Each matcher loads on first use, so a worker pays only for those that its file calls.
const MATCHERS = {
  /** `faithfulness`: the share of the reply's claims that the contexts support. */
  toBeFaithfulTo: () => import('./to-be-faithful-to.js'),
  /** `answer_correctness`: 0.75 × claim F1 + 0.25 × cosine against a reference answer. */
  toMatchReference: () => import('./to-match-reference.js'),
  /** `answer_relevancy`: how close the questions that the reply answers are to the one asked. */
  toBeRelevantTo: () => import('./to-be-relevant-to.js'),
  /** `tool_selection` and `tool_arguments`: the right tools, with the right arguments. */
  toCallTools: () => import('./to-call-tools.js'),
  /** `clarifying_accuracy`: asks only in these categories; `null` or `[]` when no question is needed. */
  toHaveClarifiedCategory: () => import('./to-have-clarified-category.js'),
  /** `clarifying_f1`: F1 of a one-to-one match between the questions asked and these. */
  toAskQuestions: () => import('./to-ask-questions.js'),
  /** `verdict_accuracy` and `no_invented_feature`: says yes, no or unknown about a feature. */
  toReturnVerdict: () => import('./to-return-verdict.js'),
  /** `date_accuracy`: gives this date and no other, written in English, Russian or Chinese. */
  toHaveDate: () => import('./to-have-date.js'),
  /** `word_limit`: has at least one word and at most this many. */
  toHaveAtMostWords: () => import('./to-have-at-most-words.js'),
  /** `point_coverage`: the share of these talking points that the judge finds. */
  toCoverPoints: () => import('./to-cover-points.js'),
  /** `rubric`: the judge's grade against this rubric. */
  toSatisfyRubric: () => import('./to-satisfy-rubric.js'),
  /** `retrieval_precision`, `retrieval_recall` and `retrieval_f1`: overlap with these ids or URLs. */
  toRetrieve: () => import('./to-retrieve.js'),
  /** `preferred_domains` and `preferred_domains_pass`: the share of cited URLs that are on these domains. */
  toCiteDomains: () => import('./to-cite-domains.js'),
}

type Signature<Module> = Module extends { matcher: Matcher<infer Metric, infer Expected, infer Options> }
  ? (expected: Expected, options?: Options & MatcherOptions<Metric>) => Promise<void>
  : never

type EvalMatchers = { [Name in keyof typeof MATCHERS]: Signature<Awaited<ReturnType<(typeof MATCHERS)[Name]>>> }

declare module 'vitest' {
  // Without type parameters, because Vitest 4 and 5 declare different ones.
  interface Matchers extends EvalMatchers {}
}

function asVitestMatcher(name: string, load: () => Promise<{ matcher: unknown }>) {
  let loading: Promise<[{ matcher: unknown }, typeof import('./run.js')]> | undefined

  return function (this: MatcherState, received: unknown, expected: unknown, options: unknown): Promise<Result> {
    // Vitest does not await an asymmetric matcher, so `expect.not.toCallTools(…)` would match anything.
    if (!('assertion' in this)) throw new InputError(`${name} is asynchronous: write await expect(reply).${name}(…)`)
    const { grading } = currentScope()
    const call = { name, received, expected, options, isNot: Boolean(this.isNot), grading }
    loading ??= Promise.all([load(), import('./run.js')])
    const result = loading.then(([{ matcher }, { runMatcher }]) => runMatcher(matcher as Matcher, call))
    if (grading) grading.track(result)
    else holdOpen(this.task, result)
    return result
  }
}

/** Should the `await` be forgotten, the test lasts until a miss has surfaced as an unhandled rejection. */
function holdOpen(test: MatcherState['task'], result: Promise<Result>): void {
  // Among concurrent tests, Vitest may name the wrong one.
  if (test?.result?.state !== 'run' || test.concurrent) return
  test.context.onTestFinished(async () => void (await Promise.allSettled([result])), test.timeout)
}

expect.extend(Object.fromEntries(Object.entries(MATCHERS).map(([name, load]) => [name, asVitestMatcher(name, load)])))
