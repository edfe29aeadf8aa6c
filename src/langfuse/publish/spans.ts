import { digest } from '../../core/digest.js'
import type { CaseRecord } from '../../core/record.js'
import type { Span, SpanKind, Usage } from '../../core/span.js'
import { asText } from '../../core/text.js'
import { redact } from '../../requests/secrets.js'
import type { Summary } from '../../summary/summary.js'
import { EXPERIMENT_ENVIRONMENT } from '../client.js'
import type { Experiment } from './experiments.js'

/** A span in the JSON form of OTLP. */
export interface OtlpSpan {
  traceId: string
  spanId: string
  parentSpanId?: string
  name: string
  kind: number
  startTimeUnixNano: string
  endTimeUnixNano: string
  attributes: { key: string; value: { stringValue?: string; arrayValue?: { values: { stringValue: string }[] } } }[]
}

/** The metadata key by which the spans of a run are found again. */
export const RUN_KEY = 'evalbound_run'

const INTERNAL = 1
const TYPES: Record<SpanKind, string> = { model: 'generation', tool: 'tool', retriever: 'retriever', custom: 'span' }

export function traceIdsOf(experiment: Experiment, caseId: string): { traceId: string; rootId: string } {
  const hash = digest([experiment.id, caseId], 48)
  return { traceId: hash.slice(0, 32), rootId: hash.slice(32) }
}

/** One case as a trace. The judge's spans stay out, or Langfuse would add them to the agent's cost. */
export function traceOf(record: CaseRecord, experiment: Experiment, summary: Summary): OtlpSpan[] {
  const { traceId, rootId } = traceIdsOf(experiment, record.id)
  const shared = attributes({
    environment: EXPERIMENT_ENVIRONMENT,
    'trace.name': record.area,
    [`observation.metadata.${RUN_KEY}`]: summary.runId,
    'experiment.id': experiment.id,
    'experiment.name': experiment.name,
    'experiment.dataset.id': experiment.dataset.id,
    'experiment.item.id': experiment.dataset.itemId(record.id),
    'experiment.item.root_observation_id': rootId,
  })
  if (record.tags?.length) {
    const values = record.tags.map((tag) => ({ stringValue: redact(tag) }))
    shared.push({ key: 'langfuse.trace.tags', value: { arrayValue: { values } } })
  }
  // Langfuse dates an experiment by its spans, and a reused reply is older than the run.
  const shiftMs = record.reused ? Date.parse(summary.startedAt) - record.startedAt : 0
  const spans: OtlpSpan[] = []
  const add = (span: Span, parentSpanId: string | undefined, more: Record<string, unknown> = {}): void => {
    const spanId = parentSpanId ? digest([traceId, spans.length], 16) : rootId
    spans.push({
      traceId,
      spanId,
      parentSpanId,
      name: redact(span.name),
      kind: INTERNAL,
      startTimeUnixNano: nanoseconds(span.startedAt + shiftMs),
      endTimeUnixNano: nanoseconds(span.startedAt + shiftMs + span.durationMs),
      attributes: [...shared, ...attributes({ ...spanFields(span), ...more })],
    })
    for (const child of span.children ?? []) add(child, spanId)
  }
  add(rootSpan(record), undefined, rootFields(record, experiment))
  return spans
}

function rootSpan({ id, startedAt, latencyMs, input, reply, error, scores, spans }: CaseRecord): Span {
  const unjudged = Object.keys(scores).filter((metric) => scores[metric]?.status === 'judge_error')
  return {
    name: id,
    kind: 'custom',
    startedAt,
    durationMs: latencyMs,
    input,
    output: reply && Object.keys(reply).length === 1 ? reply.text : reply,
    error: error ?? (unjudged.length > 0 ? `The judge failed on ${unjudged.join(', ')}.` : undefined),
    children: spans,
  }
}

function rootFields(record: CaseRecord, { area, dataset, variant, repeat }: Experiment): Record<string, unknown> {
  const exempt = Object.entries(record.scores).flatMap(([metric, { status, reason }]) =>
    status === 'exempt' ? [[metric, reason]] : [],
  )
  return {
    'experiment.item.expected_output': record.expected,
    'experiment.item.version': dataset.version,
    'experiment.metadata.area': area.name,
    'experiment.metadata.variant': variant,
    'experiment.metadata.repeat': area.repeats > 1 ? repeat + 1 : undefined,
    'experiment.metadata.agent': area.agent,
    'experiment.metadata.judge': area.judge,
    'observation.metadata.status': record.status,
    'observation.metadata.group': record.group,
    'observation.metadata.history': record.history,
    'observation.metadata.reused': record.reused,
    'observation.metadata.exempt': exempt.length > 0 ? Object.fromEntries(exempt) : undefined,
  }
}

function spanFields({ kind, input, output, error, usage, cost, cached }: Span): Record<string, unknown> {
  return {
    'observation.type': TYPES[kind],
    'observation.input': input,
    'observation.output': output,
    'observation.level': error === undefined ? undefined : 'ERROR',
    'observation.status_message': error,
    'observation.model.name': usage?.model,
    'observation.usage_details': usage && usageDetails(usage),
    'observation.cost_details': typeof cost === 'number' ? { total: cost } : undefined,
    'observation.metadata.cached': cached,
  }
}

/** Langfuse adds the counts up, so `input` must leave the cached tokens out. */
function usageDetails({ inputTokens, cachedInputTokens, outputTokens }: Usage): object | undefined {
  if (inputTokens === undefined && outputTokens === undefined) return undefined
  const input = inputTokens === undefined ? undefined : Math.max(0, inputTokens - (cachedInputTokens ?? 0))
  return { input, input_cached_tokens: cachedInputTokens || undefined, output: outputTokens }
}

function attributes(fields: Record<string, unknown>): OtlpSpan['attributes'] {
  return Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ({ key: `langfuse.${key}`, value: { stringValue: redact(asText(value)) } }))
}

function nanoseconds(milliseconds: number): string {
  return `${Math.round(milliseconds * 1000)}000`
}
