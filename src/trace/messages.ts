import type { ToolCall } from '../core/agent.js'

/** What we read of a LangChain message. By shape, because the user's copy of LangChain may not be ours. */
export interface Message {
  content: unknown
  getType(): string
  tool_calls?: { id?: string; name: string; args?: Record<string, unknown> }[]
  invalid_tool_calls?: { id?: string; name?: string; args?: string }[]
  usage_metadata?: { input_tokens?: number; output_tokens?: number; input_token_details?: { cache_read?: number } }
  response_metadata?: { model_name?: string; model?: string }
  artifact?: unknown
  status?: string
}

export function isMessage(value: unknown): value is Message {
  return typeof (value as Message | undefined)?.getType === 'function' && 'content' in (value as object)
}

/** What the customer would read: no reasoning, images or tool blocks. */
export function textOf({ content }: { content?: unknown }): string {
  if (!Array.isArray(content)) return typeof content === 'string' ? content : ''
  return content.map((block) => (typeof block === 'string' ? block : block?.type === 'text' ? block.text : '')).join('')
}

/** A call whose arguments are not JSON still counts as a call, and matches no expected argument. */
export function callsOf({ tool_calls = [], invalid_tool_calls = [] }: Message): (ToolCall & { id?: string })[] {
  return [
    ...tool_calls.map(({ id, name, args }) => ({ id, name, args })),
    ...invalid_tool_calls.map(({ id, name = '', args = '' }) => ({ id, name, args: { unparsed: args } })),
  ]
}

/** A message as a trace shows it, in place of LangChain's serialised form. */
export function plainMessage(message: Message): object {
  const toolCalls = callsOf(message).map(({ name, args }) => ({ name, args }))
  return { role: message.getType(), content: textOf(message), ...(toolCalls.length > 0 && { toolCalls }) }
}
