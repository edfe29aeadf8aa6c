import * as v from 'valibot'
import { isRecord } from '../../core/options.js'

const count = v.pipe(v.number(), v.finite(), v.minValue(0))
const name = v.pipe(v.string(), v.nonEmpty())

/** An object as other languages send it: keys may be in snake_case, and null means left out. */
function ownSpelling(value: unknown): unknown {
  if (!isRecord(value)) return value
  const camel = (key: string): string => key.replace(/_([a-z])/g, (_match, letter: string) => letter.toUpperCase())
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, member]) => (member === null ? [] : [[camel(key), member]])),
  )
}

function record<const Entries extends v.ObjectEntries>(
  entries: Entries,
): v.GenericSchema<unknown, v.InferOutput<v.ObjectSchema<Entries, undefined>>> {
  return v.pipe(v.unknown(), v.transform(ownSpelling), v.object(entries))
}

const spanFields = {
  name,
  kind: v.optional(v.picklist(['model', 'tool', 'retriever', 'custom'])),
  startedAt: v.optional(count),
  durationMs: count,
  input: v.optional(v.unknown()),
  output: v.optional(v.unknown()),
  error: v.optional(v.string()),
  cost: v.optional(count),
  usage: v.optional(
    record({
      model: v.optional(v.string()),
      inputTokens: v.optional(count),
      cachedInputTokens: v.optional(count),
      outputTokens: v.optional(count),
    }),
  ),
}

export type SentSpan = v.InferOutput<v.ObjectSchema<typeof spanFields, undefined>> & { children?: SentSpan[] }

export const SpansSchema: v.GenericSchema<unknown, SentSpan[]> = v.array(
  record({ ...spanFields, children: v.optional(v.lazy(() => SpansSchema)) }),
)

const callArguments = v.optional(v.union([v.string(), v.custom<Record<string, unknown>>(isRecord)]))
const call = record({ name, args: callArguments, arguments: callArguments })
const unwrapOpenAiCall = (value: unknown): unknown =>
  isRecord(value) && isRecord(value.function) ? value.function : value

export const ReplySchema = record({
  text: v.optional(v.string()),
  contexts: v.optional(v.array(v.unknown())),
  toolCalls: v.optional(v.array(v.pipe(v.unknown(), v.transform(unwrapOpenAiCall), call))),
  clarifications: v.optional(v.array(record({ question: v.string(), category: v.optional(v.string()) }))),
  verdict: v.optional(v.string()),
  spans: v.optional(SpansSchema),
})
