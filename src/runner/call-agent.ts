import type { AgentContext } from '../core/agent.js'
import { messageOf, stopsTheRun } from '../core/errors.js'
import type { CaseRecord } from '../core/record.js'
import type { Span } from '../core/span.js'
import { withinCap } from '../cost/cap.js'
import { settleSpans } from '../cost/trace.js'
import { throwIfHalted } from '../scope/halt.js'
import { inScope } from '../scope/scope.js'
import { CallTimer } from '../scope/timer.js'
import type { Area, Attempt } from './area.js'
import { toReply } from './reply.js'

const DEFAULT_TIMEOUT_MS = 60_000

/** The agent's part of a record: a `reply`, or the `error` that came instead. */
export type Answer = Pick<CaseRecord, 'startedAt' | 'latencyMs' | 'reply' | 'error' | 'spans' | 'reused'>

export function callAgent(area: Area, attempt: Attempt): Promise<Answer> {
  return withinCap(area.run, `${area.plan.name}\n${attempt.variant}`, () => timedCall(area, attempt))
}

async function timedCall({ run, options }: Area, { item, agent, repeat }: Attempt): Promise<Answer> {
  throwIfHalted(run.runDir)
  const timer = new CallTimer(options.timeout ?? DEFAULT_TIMEOUT_MS)
  const spans: Span[] = []
  const context: AgentContext = {
    history: item.history ? structuredClone(item.history) : [],
    caseId: item.id,
    repeat,
    get signal() {
      return timer.signal
    },
  }
  // Copies, so that an agent that edits its input cannot change the next repeat's.
  const input = typeof item.input === 'object' ? structuredClone(item.input) : item.input

  const answer: Answer = { startedAt: Date.now(), latencyMs: 0 }
  try {
    const { concurrency } = options
    answer.reply = toReply(await inScope({ run, spans, concurrency }, () => timer.run(() => agent(input, context))))
  } catch (error) {
    if (stopsTheRun(error)) {
      await settleSpans(spans, run) // What it spent before the halt still counts against the cap.
      throw error
    }
    answer.error = messageOf(error) || 'the agent threw an error with no message'
  }
  answer.latencyMs = Math.round(timer.elapsedMs * 10) / 10
  if (spans.length > 0) {
    await settleSpans(spans, run)
    answer.spans = spans
  }
  return answer
}
