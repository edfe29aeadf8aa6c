import pLimit, { type LimitFunction } from 'p-limit'
import { type LoadedCase, MUST_PASS_TAG } from '../core/case.js'
import { DEFAULT_CATEGORIES, parseCategory } from '../core/categories.js'
import { InputError, messageOf, SetupError, stopsTheRun } from '../core/errors.js'
import type { CaseRecord, CaseResult } from '../core/record.js'
import { asText, clip } from '../core/text.js'
import { parseVerdict } from '../core/verdict.js'
import { settleSpans } from '../cost/trace.js'
import { placeOf } from '../datasets/problems.js'
import { Journal } from '../runs/journal.js'
import { SavedReplies } from '../runs/saved-replies.js'
import { haltRun } from '../scope/halt.js'
import { stepTotals } from '../trace/totals.js'
import type { Area, Attempt } from './area.js'
import { type Answer, callAgent } from './call-agent.js'
import { grade, lostPoints } from './grade.js'
import { slimResult, withClippedSpans } from './slim.js'

const PREVIEW_LENGTH = 120

export interface AttemptEnd {
  /** Left out when the run was halted or cancelled first. */
  result?: CaseResult
  /** What fails the case's test. `isFinding`: the agent fell short, rather than the suite being broken. */
  failure?: { error: unknown; isFinding: boolean }
}

/** Takes the attempts of one area from agent call to saved record. */
export class CaseRunner {
  readonly #area: Area
  readonly #limit: LimitFunction | undefined
  readonly #journal: Journal
  #savedReplies: SavedReplies | undefined

  constructor(area: Area) {
    this.#area = area
    this.#limit = area.options.concurrency ? pLimit(area.options.concurrency) : undefined
    this.#journal = new Journal(area.journal)
  }

  run(attempt: Attempt, cancelled: AbortSignal): Promise<AttemptEnd> {
    return this.#limit ? this.#limit(() => this.#run(attempt, cancelled)) : this.#run(attempt, cancelled)
  }

  close(): void {
    this.#journal.close()
  }

  async #run(attempt: Attempt, cancelled: AbortSignal): Promise<AttemptEnd> {
    let record: CaseRecord | undefined
    let failure: AttemptEnd['failure']
    try {
      const answer = this.#savedAnswer(attempt) ?? (await callAgent(this.#area, attempt, cancelled))
      // Priced again, in case `prices` has changed, but not charged.
      if (answer.reused && answer.spans) await settleSpans(answer.spans, { ...this.#area.run, maxCost: undefined })
      record = newRecord(this.#area, attempt, answer)
      if (answer.reply) await grade(this.#area, record, answer.reply)
      const unchecked = record.error ?? record.judgeError
      if (unchecked !== undefined && attempt.item.tags?.includes(MUST_PASS_TAG)) {
        failure = { error: new Error(`The ${answer.reply ? 'judge' : 'agent'} failed: ${unchecked}`), isFinding: true }
      }
    } catch (error) {
      if (stopsTheRun(error)) return this.#halt(error, record)
      if (!record) throw error
      failure = { error: located(error, attempt.item), isFinding: (error as Error)?.name === 'AssertionError' }
      record.status = 'failed'
      record.error = messageOf(failure.error)
    }
    if (lostPoints(record)) record.preview = clip(asText(record.input), PREVIEW_LENGTH)
    const saved = this.#journal.append(record)
    return { result: this.#area.run.recordsInMeta ? withClippedSpans(saved) : slimResult(saved), failure }
  }

  /** A reply that was paid for is kept for `EVAL_RESUME`, though it was never graded. */
  #halt(error: Error, record: CaseRecord | undefined): AttemptEnd {
    if (error instanceof SetupError) haltRun(this.#area.run.runDir, { cause: 'setup', message: error.message })
    if (record) this.#journal.append({ ...record, status: 'halted', scores: {} })
    return {}
  }

  #savedAnswer({ item, variant, repeat }: Attempt): Answer | undefined {
    const { run, earlierJournals } = this.#area
    if (!run.reuse) return undefined
    this.#savedReplies ??= new SavedReplies(earlierJournals)
    const saved = this.#savedReplies.find(item, variant, repeat)
    if (run.reuse === 'resume' && !saved?.reply) return undefined
    if (!saved) {
      throw new InputError(
        `${placeOf(item)}: the last run has no reply to this input. Use EVAL_RESUME=1 to call the agent for such cases.`,
      )
    }
    const { startedAt, latencyMs, reply, error, spans } = saved
    return { startedAt, latencyMs, reply, error: reply ? undefined : error, spans, reused: true }
  }
}

function newRecord({ plan, options }: Area, { item, variant, repeat, rank }: Attempt, answer: Answer): CaseRecord {
  const { id, fingerprint, group, tags, origin, input, expected, history } = item
  const { startedAt, latencyMs, reply, error, spans, reused } = answer
  const verdict = parseVerdict(expected?.verdict)
  const named = expected?.categories === undefined ? expected?.category : expected.categories
  const categories =
    named === undefined
      ? undefined
      : [named ?? []].flat().flatMap((name) => parseCategory(name, options.categories ?? DEFAULT_CATEGORIES) ?? [])
  return {
    area: plan.name,
    id,
    variant,
    repeat,
    status: reply ? 'graded' : 'agent_error',
    scores: {},
    input,
    expected,
    history,
    startedAt,
    latencyMs,
    reply,
    error,
    spans,
    reused,
    steps: spans && stepTotals(spans),
    fingerprint,
    group,
    tags,
    origin,
    rank,
    expects: verdict || categories ? { verdict, categories } : undefined,
  }
}

/** A matcher that was handed a bad expected value cannot know which row it came from. */
function located(error: unknown, item: LoadedCase): unknown {
  return error instanceof InputError
    ? new InputError(`${placeOf(item)}: ${error.message}`, { cause: error.cause })
    : error
}
