import '../../src/matchers/register.js'
import { DEFAULT_CATEGORIES } from '../../src/core/categories.js'
import { inScope } from '../../src/scope/scope.js'

export const claim = (text, supported = true) => ({ text, supported })

/** A judge whose decisions the test dictates, each as a value or a function of the task. It lists what it was asked. */
export function scriptedJudge(decisions = {}, name = 'scripted') {
  const judge = { name, sameQuestionCutoff: 0.8, asked: [] }
  for (const [method, decision] of Object.entries(decisions)) {
    judge[method] = async (...task) => {
      judge.asked.push([method, ...task])
      return typeof decision === 'function' ? decision(...task) : decision
    }
  }
  return judge
}

export const readingJudge = (reading, more = {}) =>
  scriptedJudge({ readReply: { questions: [], verdict: null, suggestsFeature: false, ...reading }, ...more })

/** Runs `body` as the grading of one case and returns what its matchers recorded. */
export async function graded(body, settings = {}) {
  const [scores, details, tracked] = [{}, {}, []]
  const grading = {
    input: 'How do I reserve stock?',
    categories: DEFAULT_CATEGORIES,
    judgesAsked: new Set(),
    record(metric, outcome, detail) {
      scores[metric] = outcome
      if (detail) details[metric] = detail
    },
    track: (promise) => tracked.push(promise),
    ...settings,
  }
  await inScope({ grading }, body)
  await Promise.all(tracked)
  const values = Object.fromEntries(
    Object.entries(scores).map(([metric, { value, status }]) => [metric, value ?? status]),
  )
  return { scores, values, details, judgesAsked: [...grading.judgesAsked] }
}

export const spanOf = (name, output, more = {}) => ({
  name,
  kind: 'custom',
  startedAt: 0,
  durationMs: 1,
  output,
  ...more,
})
