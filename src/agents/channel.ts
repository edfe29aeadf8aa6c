import type { AgentContext } from '../core/agent.js'
import { messageOf, SetupError, stopsTheRun } from '../core/errors.js'
import type { Span } from '../core/span.js'
import { readFailure, withHint } from '../requests/failure.js'
import { requestPolicy } from '../requests/policy.js'
import { redact } from '../requests/secrets.js'
import { currentScope, inScope, type Scope } from '../scope/scope.js'
import { UnusableReply } from './shapes.js'
import { Suspicion } from './suspicion.js'

/**
 * What an error means. `transport`: the request policy decides, and retries only a call that was throttled or never
 * arrived. `turned_away`: perhaps a wrong setting. `agent`: the agent's own failure, which scores 0.
 */
export type Cause = 'transport' | 'turned_away' | 'agent'

export interface ChannelOptions {
  /** Names the agent in messages. Channels with the same endpoint share one limit. */
  endpoint: string
  concurrency: number | undefined
  /** What to check when the endpoint cannot be used at all. */
  setupHint: string
  causeOf(error: unknown): Cause
  /** What to check when every case is turned away with this error, if that is not `setupHint`. */
  hintFor?(error: unknown): string | undefined
}

export type Channel = <Result>(
  context: Pick<AgentContext, 'caseId' | 'signal'>,
  attempt: (signal: AbortSignal) => Promise<Result>,
) => Promise<Result>

interface ChannelScope extends Scope {
  inEndpoint?: string
}

/** Carries an error past the policy unread. */
class Sealed extends Error {
  readonly content: unknown

  constructor(content: unknown) {
    super()
    this.content = content
  }
}

/** How an adapter calls its agent: throttling is waited out off the clock, and a crash or a hang is never retried. */
export function openChannel({ endpoint, concurrency, setupHint, causeOf, hintFor }: ChannelOptions): Channel {
  const policy = requestPolicy(endpoint, {
    concurrency,
    setupHint,
    timeoutMs: Number.POSITIVE_INFINITY,
    retryStatuses: [429, 503, 529],
    retryInterrupted: false,
  })
  const suspicion = new Suspicion()
  const isTurnedAway = (error: unknown): boolean => error instanceof UnusableReply || causeOf(error) === 'turned_away'

  return async ({ signal, caseId }, attempt) => {
    const { spans, inEndpoint }: ChannelScope = currentScope()
    // An agent that calls another of the same name would wait for the slot that it holds itself.
    if (inEndpoint === endpoint) return attempt(signal)
    const scope: ChannelScope = { inEndpoint: endpoint }
    let retriedAfter: string | undefined

    const call = policy
      .run(
        (attemptSignal) => {
          if (spans && retriedAfter !== undefined) dropFailed(spans, retriedAfter)
          return inScope(scope, () => attempt(attemptSignal)).catch((error: unknown) => {
            retriedAfter = messageOf(error)
            throw stopsTheRun(error) || isForPolicy(error, causeOf(error)) ? error : new Sealed(error)
          })
        },
        { signal },
      )
      .catch((error: unknown) => Promise.reject(error instanceof Sealed ? error.content : error))
    suspicion.watch(call, caseId, isTurnedAway)
    try {
      return await call
    } catch (error) {
      if (!isTurnedAway(error) || !(await suspicion.isConfirmed())) throw error
      const problem =
        error instanceof UnusableReply
          ? `No reply of the agent could be read so far. ${error.message}`
          : `${endpoint} has turned away every case so far: ${withHint(readFailure(error), hintFor?.(error) ?? setupHint)}`
      throw new SetupError(redact(problem))
    }
  }
}

/** A 503 with no Retry-After may be a proxy's word for a crash, so the policy sees no plain HTTP status. */
function isForPolicy(error: unknown, cause: Cause): boolean {
  const { kind } = readFailure(error)
  return kind === 'throttled' || kind === 'keyless' || (cause === 'transport' && kind !== 'status')
}

/** A throttled attempt is no fault of the agent's, so its failed spans go. Those that it finished were paid for. */
function dropFailed(spans: Span[], message: string): void {
  const kept = spans.flatMap((span) => {
    if (span.children) dropFailed(span.children, message)
    return span.error !== undefined && message.includes(span.error) ? (span.children ?? []) : span
  })
  spans.splice(0, spans.length, ...kept)
}
