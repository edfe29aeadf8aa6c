import { messageOf } from '../../core/errors.js'
import type { SpanKind } from '../../core/span.js'
import { isMessage, textOf } from '../../trace/messages.js'
import { currentParent, type Framework, type Parent } from '../../trace/nesting.js'
import { type OpenSpan, openSpan, UNFINISHED } from '../../trace/open-span.js'
import { modelStepName } from '../../trace/tree.js'
import { type ModelResult, usageOf } from './model-result.js'
import { type Component, className, isPlumbing, toolInput, unwrap } from './runs.js'

type Metadata = Record<string, unknown> | undefined
/** The arguments of a start event, as LangChain passes them. Its declared types differ for chains. */
type Start<Input, Rest extends unknown[]> = [Component, Input, id: string, parentId: string | undefined, ...Rest]
type ModelStart = Start<unknown[], [params: unknown, tags: unknown, Metadata, name?: string]>
type StepStart = Start<string, [tags: unknown, Metadata, name?: string]>
type ChainStart = Start<unknown, [tags: string[] | undefined, Metadata, type: unknown, name?: string]>

interface Run {
  /** Where this run's children go. */
  parent: Parent
  open: OpenSpan
  /** Plumbing stays out of the trace, unless an error begins in it. */
  hidden: boolean
  model?: string
}

/** A LangChain callback handler that turns one invocation's runs into spans. */
export class Tracer implements Framework {
  readonly name = 'evalbound_tracer'
  /** In the foreground, so that each event arrives in its case's scope and before the reply. */
  readonly awaitHandlers = true
  readonly currentRun: () => string | undefined
  readonly #runs = new Map<string, Run>()

  constructor(currentRun: () => string | undefined) {
    this.currentRun = currentRun
  }

  parentFor(run: string): Parent | undefined {
    return this.#runs.get(run)?.parent
  }

  handleChainStart(...[chain, input, id, parentId, tags, metadata, , runName]: ChainStart): void {
    const name = runName ?? className(chain)
    const hidden = isPlumbing({ name, chain, tags, metadata, isRoot: parentId === undefined })
    this.#start(id, parentId, name, 'custom', hidden ? undefined : unwrap(input, 'input'), hidden)
  }

  handleChatModelStart(...[model, [prompt], id, parentId, , , metadata, runName]: ModelStart): void {
    const isNamed = runName !== undefined && runName !== className(model)
    const run = this.#start(id, parentId, isNamed ? runName : undefined, 'model', prompt)
    if (run && typeof metadata?.ls_model_name === 'string') run.model = metadata.ls_model_name
  }

  handleLLMStart(...event: ModelStart): void {
    this.handleChatModelStart(...event)
  }

  handleToolStart(...[tool, input, id, parentId, , , name]: StepStart): void {
    this.#start(id, parentId, name ?? className(tool), 'tool', toolInput(input))
  }

  handleRetrieverStart(...[retriever, query, id, parentId, , , name]: StepStart): void {
    this.#start(id, parentId, name ?? className(retriever), 'retriever', query)
  }

  handleChainEnd(output: unknown, id: string): void {
    this.#end(id, unwrap(output, 'output'))
  }

  handleLLMEnd(result: ModelResult, id: string): void {
    const { text, message } = result.generations[0]?.[0] ?? {}
    const invalid = message?.invalid_tool_calls?.[0]
    const run = this.#end(id, message ?? text)
    if (!run) return
    run.open.span.usage = usageOf(result, run.model)
    if (invalid) run.open.span.error = `called ${invalid.name} with arguments that are not JSON`
  }

  handleToolEnd(output: unknown, id: string): void {
    const run = this.#end(id, output)
    if (run && isMessage(output) && output.status === 'error') run.open.span.error = textOf(output)
  }

  handleRetrieverEnd(documents: unknown, id: string): void {
    this.#end(id, documents)
  }

  readonly handleChainError = this.#fail
  readonly handleLLMError = this.#fail
  readonly handleToolError = this.#fail
  readonly handleRetrieverError = this.#fail

  #start(
    id: string,
    parentId: string | undefined,
    name: string | undefined,
    kind: SpanKind,
    input: unknown,
    hidden = false,
  ): Run | undefined {
    const outer = currentParent(parentId)
    if (!outer) return undefined
    const open = openSpan(name ?? modelStepName(outer.name), kind, input)
    if (!hidden) outer.spans.push(open.span)
    const run = { parent: hidden ? outer : { spans: open.children, name: open.span.name }, open, hidden }
    this.#runs.set(id, run)
    return run
  }

  #end(id: string, output: unknown): Run | undefined {
    const run = this.#runs.get(id)
    if (run && !run.hidden) run.open.end(output)
    return run
  }

  #fail(error: unknown, id: string): void {
    const run = this.#runs.get(id)
    if (!run) return
    // LangGraph throws to interrupt a graph or to hand control to its parent.
    if ((error as { is_bubble_up?: boolean } | undefined)?.is_bubble_up) {
      run.open.end(undefined)
      return
    }
    run.open.fail(error)
    if (run.hidden && !hasFailure(run.parent, messageOf(error))) {
      // Its time is already counted by the steps that ran inside it.
      run.parent.spans.push({ ...run.open.span, startedAt: Date.now(), durationMs: 0 })
    }
  }
}

function hasFailure({ spans }: Parent, message: string): boolean {
  return spans.some(({ error }) => error !== undefined && (error === UNFINISHED || message.includes(error)))
}
