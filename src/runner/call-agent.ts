import { type AgentContext, selfPacingAgents } from '../core/agent.js'
import { messageOf, RunHalted, stopsTheRun } from '../core/errors.js'
import type { CaseRecord } from '../core/record.js'
import type { Span } from '../core/span.js'
import { withinCap } from '../cost/cap.js'
import { settleSpans } from '../cost/trace.js'
import { throwIfHalted } from '../scope/halt.js'
import { inScope } from '../scope/scope.js'
import { CallTimer } from '../scope/timer.js'
import type { Area, Attempt } from './area.js'
import { lazyField } from './lazy-field.js'
import { toReply } from './reply.js'

const DEFAULT_TIMEOUT_MS = 60_000
const withSignal = lazyField('signal', (timer: CallTimer) => timer.signal)

/** The agent's part of a record: a `reply`, or the `error` that came instead. */
export type Answer = Pick<CaseRecord, 'startedAt' | 'latencyMs' | 'reply' | 'error' | 'spans' | 'reused'>

/** `cancelled` aborts when Vitest gives the run up, as under `--bail`. */
export function callAgent(area: Area, attempt: Attempt, cancelled: AbortSignal): Promise<Answer> {
  return withinCap(area.run, `${area.plan.name}\n${attempt.variant}`, () => timedCall(area, attempt, cancelled))
}

async function timedCall({ run, options, pace }: Area, attempt: Attempt, cancelled: AbortSignal): Promise<Answer> {
  const { item, agent } = attempt
  const timer = new CallTimer(options.timeout ?? DEFAULT_TIMEOUT_MS)
  const spans: Span[] = []
  const answer: Answer = { startedAt: 0, latencyMs: 0 }
  let ownMs: number | undefined
  const call = (): unknown => {
    throwIfHalted(run.runDir)
    if (cancelled.aborted) throw new RunHalted('Vitest cancelled the run.')
    answer.startedAt ||= Date.now()
    // Copies, so that an agent that edits its input cannot change the next call's.
    const input = typeof item.input === 'object' ? structuredClone(item.input) : item.input
    const calledAtMs = timer.elapsedMs
    const returned = agent(input, contextOf(attempt, timer))
    // The timer runs on until this case's next turn, which may come after the work of many others.
    if (!('then' in Object(returned))) ownMs = timer.elapsedMs - calledAtMs
    return returned
  }
  const paced = selfPacingAgents.has(agent) ? call : () => pace.run(item.id, timer, call)

  try {
    answer.reply = toReply(await inScope({ run, spans, concurrency: options.concurrency }, () => timer.run(paced)))
  } catch (error) {
    if (stopsTheRun(error)) {
      await settleSpans(spans, run) // What it spent before the halt still counts against the cap.
      throw error
    }
    answer.error = messageOf(error) || 'the agent threw an error with no message'
  }
  answer.latencyMs = Math.round((ownMs ?? timer.elapsedMs) * 10) / 10
  if (spans.length > 0) {
    await settleSpans(spans, run)
    answer.spans = spans
  }
  return answer
}

function contextOf({ item, repeat }: Attempt, timer: CallTimer): AgentContext {
  return withSignal({ history: item.history ? structuredClone(item.history) : [], caseId: item.id, repeat }, timer)
}
