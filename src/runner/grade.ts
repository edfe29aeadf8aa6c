import type { Reply } from '../core/agent.js'
import { DEFAULT_CATEGORIES } from '../core/categories.js'
import { InputError, JudgeError, messageOf, stopsTheRun } from '../core/errors.js'
import type { Judge } from '../core/judge.js'
import { describeValue } from '../core/options.js'
import type { CaseRecord } from '../core/record.js'
import type { Span } from '../core/span.js'
import { didYouMean } from '../core/text.js'
import { judgeFromEnv } from '../judge/from-env.js'
import { findStaleReference } from '../metrics/stale-reference.js'
import { inScope } from '../scope/scope.js'
import { CallTimer } from '../scope/timer.js'
import { reviewSteps } from '../trace/review.js'
import { findSpan } from '../trace/span.js'
import { stepTotals } from '../trace/totals.js'
import type { Area } from './area.js'
import { lazyField } from './lazy-field.js'
import type { CaseContext } from './options.js'
import { judgeForBody } from './own-judge.js'
import { Scorecard } from './scorecard.js'

/** Far above a judge's own timeouts and retries: it only keeps a stuck body or custom judge from hanging the run. */
const GRADING_LIMIT_MS = 30 * 60_000

const withJudge = lazyField('judge', (card: Scorecard): Judge => {
  const judge = card.judge ?? judgeFromEnv()
  card.judgesAsked.add(judge.name)
  return judgeForBody(judge)
})

/** Runs the body on the record's reply and writes the scores into the record. Throws what the body threw. */
export async function grade({ run, options, body }: Area, record: CaseRecord, reply: Reply): Promise<void> {
  const card = new Scorecard(record.input, options.categories ?? DEFAULT_CATEGORIES, options.judge)
  const judgeSpans: Span[] = []
  const context = caseContext(record, reply, card)
  const timer = new CallTimer(Math.max(GRADING_LIMIT_MS, options.timeout ?? 0))
  const scope = { run, grading: card, spans: judgeSpans, timer }

  const errors = await inScope(scope, () => card.settle(() => body(context), timer))
  record.scores = card.scores()
  const { steps } = record
  if (options.reviewSteps && errors.length === 0 && steps && lostPoints(record)) {
    await inScope({ run, spans: judgeSpans }, () => reviewSteps(context.judge, record.input, context.spans, steps))
  }

  record.details = card.details
  record.staleReference = card.details && findStaleReference(record)
  if (card.judgesAsked.size > 0) record.judge = [...card.judgesAsked].sort().join(' + ')
  if (judgeSpans.length > 0) {
    record.judgeSpans = judgeSpans
    record.judgeSteps = stepTotals(judgeSpans)
  }
  if (errors.length === 0) return
  const faults = errors.filter((error) => !(error instanceof JudgeError))
  if (faults.length > 0) throw faults.find(stopsTheRun) ?? faults[0]
  record.judgeError = messageOf(errors[0])
}

export function lostPoints({ status, scores }: CaseRecord): boolean {
  if (status !== 'graded') return true
  return Object.values(scores).some((outcome) => outcome.status === 'scored' && outcome.value < 1)
}

function caseContext(record: CaseRecord, reply: Reply, card: Scorecard): CaseContext {
  const spans = record.spans ?? []
  const context: Omit<CaseContext, 'judge'> = {
    input: record.input,
    expected: record.expected,
    history: record.history ?? [],
    reply,
    spans,
    step: (name) => findSpan(spans, name) ?? absentStep(name, record),
    score: (metric, value, reason, step) =>
      card.record(metric, {
        status: 'scored',
        value,
        reason: reason === undefined ? reason : String(reason),
        step: stepName(step),
      }),
    exempt: (metric, reason) => card.exempt(metric, reason),
  }
  return withJudge(context, card)
}

function stepName(step: Span | undefined): string | undefined {
  if (step === undefined || typeof step?.name === 'string') return step?.name
  throw new InputError(`the step of a score must be a span, such as step('search'), not ${describeValue(step)}.`)
}

/** An agent that skips a step has failed at it, which is for the metrics to score. */
function absentStep(name: string, { steps = [], startedAt }: CaseRecord): Span {
  const ran = steps.map((step) => step.name)
  return { name, kind: 'custom', startedAt, durationMs: 0, error: `The step did not run.${didYouMean(name, ran)}` }
}
