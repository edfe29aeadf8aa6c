import { DEFAULT_CATEGORIES } from '../core/categories.js'
import { InputError, JudgeError } from '../core/errors.js'
import { asText } from '../core/text.js'
import type { Grading } from '../scope/scope.js'
import { assertScores, type Result } from './assert.js'
import { caseJudge } from './case-judge.js'
import type { Check, Evidence, Graded, Matcher, MatcherOptions } from './definition.js'
import { matcherOptions, recordedNames } from './options.js'
import { outcomeOf } from './outcome.js'
import { readSubject } from './subject.js'

/** One use of a matcher. */
export interface Call {
  name: string
  received: unknown
  expected: unknown
  options: unknown
  isNot: boolean
  /** Left out in an ordinary test. */
  grading: Grading | undefined
}

/** Records the scores inside `evalCases`; anywhere else, compares them with their minimums. */
export async function runMatcher(matcher: Matcher, call: Call): Promise<Result> {
  const options = matcherOptions(call.name, call.options, matcher)
  try {
    return await run(matcher, call, options)
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${call.name}: ${error.message}`) : error
  }
}

async function run(matcher: Matcher, call: Call, options: MatcherOptions): Promise<Result> {
  const { grading, isNot } = call
  if (grading && options.min !== undefined) {
    throw new InputError('min has no effect inside evalCases, where the gate decides: set thresholds instead')
  }
  const categories = options.categories ?? grading?.categories ?? DEFAULT_CATEGORIES
  const check = matcher.prepare(call.expected, { ...options, categories })
  const subject = readSubject(call.received, matcher.takesList)
  const step = subject.span?.name
  const names = recordedNames(matcher.metrics, options.metric, step)

  const question = options.question ?? (asText(grading?.input) || undefined)
  const graded = await grade(check, { ...subject, judge: caseJudge(options.judge, grading), categories, question })
  if (!grading) return assertScores(graded, check, { name: call.name, isNot, min: options.min })

  for (const [index, metric] of matcher.metrics.entries()) {
    const { outcome, detail } = outcomeOf(metric, graded, check, isNot)
    grading.record(names[index] as string, step === undefined ? outcome : { ...outcome, step }, detail)
  }
  return { pass: !isNot, message: () => '' }
}

async function grade(check: Check<string>, evidence: Evidence): Promise<Graded> {
  const { span } = evidence
  if (span?.error !== undefined) return { stepFailure: `step "${span.name}" failed: ${span.error}` }
  try {
    return { scores: await check.score(evidence) }
  } catch (error) {
    if (error instanceof JudgeError) return { judgeError: error }
    throw error
  }
}
