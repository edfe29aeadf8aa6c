import { isRecord } from '../../core/options.js'
import { parseArguments } from '../shapes.js'

/** LangChain's description of what a run executes. */
export type Component = { id?: string[] } | undefined

interface ChainRun {
  name: string
  chain: Component
  tags: string[] | undefined
  metadata: Record<string, unknown> | undefined
  isRoot: boolean
}

/** The nodes of the prebuilt agents, which only hold the model call or the tool calls. */
const PREBUILT_NODES = new Set(['model_request', 'tools'])
const GENERATED_NAME = /^(Runnable[A-Z]|LangGraph$|Channel(Write|Read)|Branch<|StructuredOutput$|_)/

export function className(component: Component): string {
  return component?.id?.at(-1) ?? 'Runnable'
}

/** A chain is a step when the user named it: a graph node, a `runName`, or a class of their own. */
export function isPlumbing({ name, chain, tags, metadata, isRoot }: ChainRun): boolean {
  if (isRoot || tags?.includes('langsmith:hidden')) return true
  if (metadata?.langgraph_node === name) {
    return PREBUILT_NODES.has(name) || !tags?.some((tag) => tag.startsWith('graph:step:'))
  }
  return GENERATED_NAME.test(name) || (name === className(chain) && /^(langchain|langgraph)/.test(chain?.id?.[0] ?? ''))
}

/** Callbacks get a chain's string or array wrapped as `{ input }` or `{ output }`. */
export function unwrap(value: unknown, key: 'input' | 'output'): unknown {
  const isWrapped = isRecord(value) && key in value && Object.keys(value).length === 1
  return isWrapped ? value[key] : value
}

/** Callbacks get a tool's arguments as JSON text, and a string tool's input as it is. */
export function toolInput(input: string): Record<string, unknown> {
  return parseArguments(input) ?? { input }
}
