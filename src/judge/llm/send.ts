import type { Untyped } from '../../core/case.js'
import { SetupError } from '../../core/errors.js'
import type { Usage } from '../../core/span.js'
import { asText } from '../../core/text.js'
import { readFailure } from '../../requests/failure.js'
import { type PolicyOptions, type RequestPolicy, requestPolicy } from '../../requests/policy.js'
import { redact } from '../../requests/secrets.js'
import type { ChatModel, LangChainChatModel } from '../chat-model.js'
import type { WireSchema } from './json-schema.js'
import { asSetupError } from './setup-failure.js'
import { warnOnce } from './warn.js'

export interface Message {
  role: 'system' | 'user' | 'assistant'
  content: string
}

export interface ChatRequest extends WireSchema {
  name: string
  messages: Message[]
}

export interface ChatReply {
  text: string
  truncated: boolean
  usage: Usage
  startedAt: number
  durationMs: number
  /** Parameters that the server rejected and that were left out. */
  dropped: string[]
}

const SCHEMA = 'response_format'
/** What a 400 may complain of, and the field that is then left out. */
const DROPPABLE: Record<string, RegExp> = {
  temperature: /temperature/i,
  topP: /top_?p/i,
  [SCHEMA]: /response_format|json_schema|structured output|tool_choice|support tools|text\.format/i,
}
const TRUNCATED = /^(length|max_tokens|max_output_tokens|model_length|incomplete)$/i

/** Sends requests for JSON to one chat model, under the request policy. */
export class ChatSender {
  readonly #model: ChatModel
  readonly #policy: RequestPolicy
  #client: Promise<LangChainChatModel> | undefined
  #dropped: string[] = []

  constructor(model: ChatModel, options: PolicyOptions) {
    this.#model = model
    this.#policy = requestPolicy(model.endpoint, { setupHint: model.setupHint, ...options })
  }

  async send(request: ChatRequest): Promise<ChatReply> {
    this.#client ??= this.#model.load()
    await this.#client
    return this.#policy.run((signal) => this.#attempt(request, signal))
  }

  async #attempt(request: ChatRequest, signal: AbortSignal): Promise<ChatReply> {
    const dropped = this.#dropped
    const client = (await this.#client) as LangChainChatModel
    const startedAt = Date.now()
    try {
      const message = await invoke(client, request, !dropped.includes(SCHEMA), signal)
      return { ...readMessage(message, this.#model.name), startedAt, durationMs: Date.now() - startedAt, dropped }
    } catch (error) {
      const { status, message } = readFailure(error)
      const isSent = (field: string): boolean =>
        field === SCHEMA ? !dropped.includes(field) : !dropped.includes(field) && (client as Untyped)[field] != null
      const rejected = Object.keys(DROPPABLE).find((field) => isSent(field) && DROPPABLE[field]?.test(message))
      if (rejected === undefined || (status !== 400 && status !== 422)) throw asSetupError(error, this.#model) ?? error
      this.#drop(rejected, message)
      return this.#attempt(request, signal)
    }
  }

  #drop(field: string, complaint: string): void {
    if (this.#dropped.includes(field)) return
    this.#dropped = [...this.#dropped, field]
    warnOnce(
      `${this.#model.name} ${field}`,
      `${this.#model.name} rejects ${field}, so requests leave it out (${complaint})`,
    )
    if (field === SCHEMA) return
    this.#client = this.#client?.then((client: Untyped) => {
      try {
        return new client.constructor({ ...(client.fields ?? client.lc_kwargs), [field]: undefined })
      } catch {
        throw new SetupError(`${this.#model.name} rejects ${field}: remove it from the chat model. ${complaint}`)
      }
    })
  }
}

export function schemaAsText({ schema }: WireSchema): string {
  return `Reply with one JSON object of this schema, and nothing else: ${JSON.stringify(schema)}`
}

async function invoke(
  client: Untyped,
  request: ChatRequest,
  useSchema: boolean,
  signal: AbortSignal,
): Promise<Untyped> {
  const { name, schema, strict, messages } = request
  const options = { signal, maxRetries: 0 }
  if (useSchema && client.callKeys?.includes('response_format') && client.clientConfig) {
    const format = { type: 'json_schema', json_schema: { name, schema, strict } }
    // Seeing a json_schema, the OpenAI SDK parses the reply itself and throws away a bad one with its token counts.
    // Behind toJSON the request is the same and the reply comes back raw. The Responses API needs it in plain sight.
    const usesCompletions = 'response_format' in client.invocationParams({ response_format: format })
    return client.invoke(messages, { ...options, response_format: usesCompletions ? { toJSON: () => format } : format })
  }
  if (useSchema && typeof client.bindTools === 'function' && typeof client.withStructuredOutput === 'function') {
    return (await client.withStructuredOutput(schema, { name, includeRaw: true }).invoke(messages, options)).raw
  }
  const [system, ...rest] = messages
  return client.invoke([{ role: 'system', content: `${system?.content}\n${schemaAsText(request)}` }, ...rest], options)
}

function readMessage(message: Untyped, model: string): Pick<ChatReply, 'text' | 'truncated' | 'usage'> {
  const calls: { args: unknown }[] = [...(message.tool_calls ?? []), ...(message.invalid_tool_calls ?? [])]
  const content = typeof message === 'string' ? message : message.text || message.additional_kwargs?.refusal
  const about = { ...message.additional_kwargs, ...message.response_metadata }
  const stopReasons = [about.finish_reason, about.finishReason, about.stop_reason, about.stopReason, about.done_reason]
  const tokens = message.usage_metadata
  return {
    text: redact(calls.length > 0 ? calls.map(({ args }) => asText(args)).join('\n') : asText(content ?? '')),
    truncated: [...stopReasons, about.status].some((reason) => TRUNCATED.test(reason ?? '')),
    usage: {
      model,
      inputTokens: tokens?.input_tokens,
      cachedInputTokens: tokens?.input_token_details?.cache_read,
      outputTokens: tokens?.output_tokens,
    },
  }
}
