import type { ToolCall } from '../../core/agent.js'
import { isRecord } from '../../core/options.js'
import { asText } from '../../core/text.js'
import { callsOf, isMessage, textOf } from '../../trace/messages.js'
import { snapshot } from '../../trace/snapshot.js'
import { contextText } from '../shapes.js'
import type { ModelResult } from './model-result.js'
import { type Component, className, toolInput } from './runs.js'

export interface SeenCall extends ToolCall {
  id?: string
  ran?: boolean
}

interface ToolRun {
  name: string
  /** A retriever ran inside it, so its result only repeats the documents. */
  retrieved: boolean
}

/** A LangChain callback handler that notes one invocation's tool calls and what it looked up. */
export class Witness {
  readonly name = 'evalbound_witness'
  readonly awaitHandlers = true
  /** What a model asked for, whether or not it ran, and tools that the code ran by itself. */
  readonly calls: SeenCall[] = []
  /** Left unset until a retriever or a tool has run. */
  contexts: string[] | undefined
  readonly #contextTools: readonly string[] | undefined
  /** By run id: the tool that the run is, or is inside. */
  readonly #tools = new Map<string | undefined, ToolRun | undefined>()
  readonly #formatOnly = new Set<string>()

  constructor(contextTools: readonly string[] | undefined) {
    this.#contextTools = contextTools
  }

  handleChainStart(_chain: unknown, _input: unknown, id: string, parentId?: string): void {
    this.#tools.set(id, this.#tools.get(parentId))
  }

  /** `withStructuredOutput` may get its JSON through a tool call that is no action. */
  handleChatModelStart(_model: unknown, _prompt: unknown, id: string, _parentId: unknown, params?: unknown): void {
    if (isRecord(params) && isRecord(params.options) && params.options.ls_structured_output_format) {
      this.#formatOnly.add(id)
    }
  }

  handleLLMEnd({ generations }: ModelResult, id: string): void {
    const message = generations[0]?.[0]?.message
    if (message && !this.#formatOnly.has(id)) this.calls.push(...callsOf(message))
  }

  handleToolStart(tool: Component, input: string, id: string, ...rest: unknown[]): void {
    const [, , , name = className(tool), callId] = rest as (string | undefined)[]
    this.#tools.set(id, { name, retrieved: false })
    const waiting = this.calls.filter((call) => !call.ran && call.name === name)
    const asked = waiting.find((call) => call.id === callId) ?? waiting[0]
    if (asked) asked.ran = true
    else this.calls.push({ name, args: toolInput(input), ran: true })
  }

  handleToolEnd(output: unknown, id: string): void {
    const tool = this.#tools.get(id)
    if (!tool || tool.retrieved || this.#contextTools?.includes(tool.name) === false) return
    if (!isMessage(output)) this.#add(isDocuments(output) ? output : [asText(snapshot(output))])
    else if (output.status !== 'error') this.#add(isDocuments(output.artifact) ? output.artifact : [textOf(output)])
  }

  handleRetrieverEnd(documents: unknown[], _id: string, parentId?: string): void {
    const tool = this.#tools.get(parentId)
    if (tool) tool.retrieved = true
    this.#add(documents)
  }

  #add(items: unknown[]): void {
    this.contexts = [...(this.contexts ?? []), ...items.map(contextText)]
  }
}

function isDocuments(value: unknown): value is unknown[] {
  return Array.isArray(value) && value.every((item) => isRecord(item) && typeof item.pageContent === 'string')
}
