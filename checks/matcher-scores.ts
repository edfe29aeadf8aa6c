import { DEFAULT_CATEGORIES } from '../src/core/categories.js'
import type { Matcher } from '../src/matchers/definition.js'
import { runMatcher } from '../src/matchers/run.js'
import { Scorecard } from '../src/runner/scorecard.js'

/** What a matcher records in a case, without `expect`, which works only under Vitest. NaN where there is no score. */
export async function matcherScores(
  matcher: unknown,
  received: unknown,
  expected: unknown,
  options: object,
): Promise<Record<string, number>> {
  const grading = new Scorecard(undefined, DEFAULT_CATEGORIES)
  await runMatcher(matcher as Matcher, { name: 'matcher', received, expected, options, isNot: false, grading })
  return Object.fromEntries(
    Object.entries(grading.scores()).map(([metric, outcome]) => [
      metric,
      outcome.status === 'scored' ? outcome.value : Number.NaN,
    ]),
  )
}
