import type { Untyped } from '../core/case.js'
import { requestPolicy } from './policy.js'

/**
 * A LangChain callback handler for one agent call, which makes each of its model requests take a turn at the server.
 * Agents of several steps share a one-slot server round robin, with each other and with the judge, so all would time
 * out before the first had finished. Seen request by request, the queue shows at once and stays off their clocks.
 */
export class ModelTurns {
  readonly name = 'evalbound_model_turns'
  readonly awaitHandlers = true
  #turn: { runId: string; end?: (served: boolean) => void } | undefined
  #isClosed = false

  async handleChatModelStart(model: Untyped, _messages: unknown, runId: string): Promise<void> {
    const url = customUrl(model)
    // One turn at a time, or a request made while reading a stream would wait for its own agent's slot.
    if (url === undefined || this.#turn) return
    this.#turn = { runId }
    await new Promise<void>((begin) => {
      const attempt = (): Promise<void> =>
        new Promise((resolve, reject) => {
          this.#turn = { runId, end: (served) => (served ? resolve() : reject(new Error('no reply'))) }
          if (this.#isClosed) this.close()
          begin()
        })
      // Failures and retries are the business of the agent's own model client.
      requestPolicy(url, { timeoutMs: Number.POSITIVE_INFINITY }).run(attempt).catch(begin)
    })
  }

  handleLLMEnd(_output: unknown, runId: string): void {
    this.#end(runId, true)
  }

  handleLLMError(_error: unknown, runId: string): void {
    this.#end(runId, false)
  }

  /** Call when the agent has returned: a stream that it left unread never reports its end. */
  close(): void {
    this.#isClosed = true
    this.#turn?.end?.(false)
  }

  #end(runId: string, served: boolean): void {
    if (this.#turn?.runId !== runId) return
    this.#turn.end?.(served)
    this.#turn = undefined
  }
}

/** Only a server that the user has named can be a small one. */
function customUrl({ id, kwargs }: Untyped): string | undefined {
  const fromEnv = id?.includes('openai') ? process.env.OPENAI_BASE_URL : undefined
  const url = kwargs?.configuration?.baseURL || kwargs?.base_url || fromEnv
  return typeof url === 'string' && url !== '' ? url : undefined
}
