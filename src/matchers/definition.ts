import type { Categories } from '../core/categories.js'
import type { JudgeError } from '../core/errors.js'
import type { Judge } from '../core/judge.js'
import type { OptionRule } from '../core/options.js'
import type { Score } from '../core/score.js'
import type { ReadingTask } from '../metrics/asked-questions.js'
import type { CheckedJudge } from '../metrics/checked-judge.js'
import type { Subject } from './subject.js'

/** What every matcher takes. */
export interface MatcherOptions<Metric extends string = string> {
  /** Records under another name. A string renames the first metric and prefixes the others; a map renames each. */
  metric?: string | Partial<Record<Metric, string>>
  /** In an ordinary test, the least score that passes. Inside `evalCases`, set `thresholds` instead. */
  min?: number | Partial<Record<Metric, number>>
  /** Defaults to the area's judge, then to the one that `EVAL_JUDGE` names. */
  judge?: Judge
  /** What the judge is told that the customer asked. Defaults to the case's input. */
  question?: string
  /** The kinds of clarifying question. Defaults to the area's, then to `DEFAULT_CATEGORIES`. */
  categories?: Categories
}

/** Everything that a score may depend on besides the expected value. */
export interface Evidence extends Subject, ReadingTask {
  judge: CheckedJudge
}

/** A matcher bound to its checked arguments. */
export interface Check<Metric extends string> {
  /** The metrics that decide an ordinary test, and the least score that passes by default. */
  min: Partial<Record<Metric, number>>
  /** Metrics that do not apply, with the reason. It follows from the arguments alone, so no reply can bring it about. */
  exempt?: Partial<Record<Metric, string>>
  score(evidence: Evidence): Record<Metric, Score> | Promise<Record<Metric, Score>>
}

/** How scoring ended. A step that threw or never ran has no output to score. */
export type Graded = { scores: Record<string, Score> } | { judgeError: JudgeError } | { stepFailure: string }

export interface Matcher<Metric extends string = string, Expected = unknown, Options = object> {
  metrics: readonly Metric[]
  /** Its own options. Any other name is refused, because a misspelt rule would pass unchecked. */
  options?: Record<string, OptionRule>
  /** `expect` may also be given a plain list. */
  takesList?: boolean
  /** Throws an `InputError` on misuse. Fixtures are untyped, so it must not trust the types of its arguments. */
  prepare(expected: Expected, options: Options & { categories: Categories }): Check<Metric>
}

/** Only infers the types from which the matcher's signature on `expect` is derived. */
export function defineMatcher<const Metric extends string, Expected, Options = object>(
  matcher: Omit<Matcher<Metric, Expected, Options>, 'prepare'> & {
    prepare(expected: Expected, options: Options & { categories: Categories }): Check<NoInfer<Metric>>
  },
): Matcher<Metric, Expected, Options> {
  return matcher
}
