import type { Turn } from '../../core/case.js'
import { SetupError } from '../../core/errors.js'
import { isRecord } from '../../core/options.js'
import { asText } from '../../core/text.js'

/** What tells one kind of runnable from another. */
interface Anatomy {
  /** A LangGraph graph's state keys. */
  channels?: Record<string, unknown>
  /** Set on a compiled StateGraph, and not on an entrypoint, which takes any input. */
  builder?: unknown
  graph?: Anatomy
  bound?: Anatomy
  first?: Anatomy
  runnable?: Anatomy
  inputVariables?: string[]
  promptMessages?: { variableName?: string }[]
  _modelType?: unknown
}

/** The part that receives the input: an agent's graph, a binding's runnable, a sequence's first step. */
function entryOf(runnable: Anatomy): Anatomy {
  const inner = runnable.graph ?? runnable.bound ?? runnable.first ?? runnable.runnable
  return inner && !runnable.channels ? entryOf(inner) : runnable
}

export function takesMessages(runnable: object): boolean {
  return entryOf(runnable).channels?.messages !== undefined
}

/** The case's input and history in the form that this runnable takes. */
export function defaultRequest(runnable: object, input: unknown, history: Turn[]): unknown {
  const { channels, builder, inputVariables, promptMessages, _modelType } = entryOf(runnable)
  const conversation = (): Turn[] => [...history, { role: 'user', content: asText(input) }]
  if (channels?.messages) {
    const isState = isRecord(input) && Array.isArray(input.messages)
    return isState
      ? { ...input, messages: [...history, ...(input.messages as unknown[])] }
      : { messages: conversation() }
  }
  if (builder && !channels?.__root__ && !isRecord(input)) {
    throw new SetupError(
      "This graph has no `messages`, so langchainAgent cannot tell which field of its state takes a case's input. Use " +
        'the `request` option: langchainAgent(graph, { request: (input) => ({ question: input }) }).',
    )
  }
  if (_modelType) return conversation()

  const slots = promptMessages?.flatMap(({ variableName }) => variableName ?? []) ?? []
  const historySlot = slots.find((slot) => /history|messages/i.test(slot))
  const [variable, ...others] = inputVariables?.filter((name) => !slots.includes(name)) ?? []
  if (historySlot && variable === undefined) return { [historySlot]: conversation() }
  const values = !isRecord(input) && variable !== undefined && others.length === 0 ? { [variable]: input } : input
  if (historySlot && isRecord(values)) return { [historySlot]: history, ...values }
  if (history.length > 0) {
    throw new SetupError(
      'A case has `history`, and langchainAgent cannot tell where this runnable takes it. Pass it with the `request` ' +
        'option: langchainAgent(runnable, { request: (input, { history }) => ({ input, history }) }).',
    )
  }
  return values
}
