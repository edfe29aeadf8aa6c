import { SetupError, stopsTheRun } from '../core/errors.js'
import type { Judge } from '../core/judge.js'
import type { Span, StepTotal } from '../core/span.js'
import { asText, clip } from '../core/text.js'
import { redact } from '../requests/secrets.js'
import { componentOf, flattenSpans } from './tree.js'

const MAX_STEPS = 20
const TEXT_LENGTH = 8000
const REASON_LENGTH = 300

const RUBRIC = `The answer is the output of one step inside an agent. The question gives the agent's whole task, \
the step's name and the step's input. Grade this step alone: did it do its own job well with the input that it got? \
Give 1 when it did, even if that input was wrong or too poor to finish the task. Give 0 when the step itself lost, \
distorted or invented something that the task needs. The step does not have to finish the task.`

/**
 * Has the judge grade the last call of each step, and sets `review` on its total. A step that the judge cannot
 * grade stays unreviewed: that is not the agent's fault.
 */
export async function reviewSteps(
  judge: Judge,
  input: unknown,
  spans: readonly Span[],
  totals: StepTotal[],
): Promise<void> {
  const lastCalls = new Map(flattenSpans(spans).map((span) => [span.name, span]))
  const reviewable = totals.flatMap((total) => {
    const span = lastCalls.get(total.name)
    const isComponent = componentOf(total.name) === total.name
    return span && isComponent && span.error === undefined && span.output !== undefined ? [{ total, span }] : []
  })
  await Promise.all(
    reviewable.slice(0, MAX_STEPS).map(async ({ total, span }) => {
      const given = span.input === undefined ? '(not recorded)' : excerpt(span.input)
      const question = `Task: ${excerpt(input)}\nStep: ${span.name}\nStep input: ${given}`
      try {
        const { score, reason } = await judge.grade({ answer: excerpt(span.output), rubric: RUBRIC, question })
        total.review = { score, reason: clip(redact(reason), REASON_LENGTH) }
      } catch (error) {
        if (error instanceof SetupError) throw new SetupError(`reviewSteps: ${error.message}`)
        if (stopsTheRun(error)) throw error
      }
    }),
  )
}

function excerpt(value: unknown): string {
  return clip(redact(asText(value)), TEXT_LENGTH)
}
