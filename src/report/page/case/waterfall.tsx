import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import type { Span } from '../../../core/span.js'
import { formatCount } from '../../../core/text.js'
import { formatDuration, formatMoney } from '../../numbers.js'
import { Mark } from '../ui/badge.js'
import { Icon } from '../ui/icon.js'
import { percentOf } from '../ui/interval.js'
import { useSome } from '../ui/layout.js'
import { isMessages, Messages } from './conversation.js'
import { Field, Labelled } from './field.js'

const SPANS_SHOWN = 100
const MAX_INDENT = 8

interface Placed {
  span: Span
  depth: number
}

export function Waterfall({ spans }: { spans: Span[] }): VNode {
  const placed = inStartOrder(spans, 0)
  const [shown, more] = useSome(placed, SPANS_SHOWN)
  const start = placed.reduce((first, { span }) => Math.min(first, span.startedAt), Infinity)
  const length = placed.reduce((last, { span }) => Math.max(last, span.startedAt - start + span.durationMs), 0) || 1
  return (
    <>
      <ol class="card waterfall">
        {shown.map((row, position) => (
          <Step
            key={position}
            {...row}
            from={(row.span.startedAt - start) / length}
            share={row.span.durationMs / length}
          />
        ))}
      </ol>
      {more}
    </>
  )
}

function inStartOrder(spans: Span[], depth: number): Placed[] {
  return spans
    .toSorted((a, b) => a.startedAt - b.startedAt)
    .flatMap((span) => [{ span, depth }, ...inStartOrder(span.children ?? [], depth + 1)])
}

function Step({ span, depth, from, share }: Placed & { from: number; share: number }): VNode {
  const [isOpen, setOpen] = useState(false)
  const { name, kind, durationMs, error, input, output } = span
  return (
    <li>
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <span class="step" style={{ paddingLeft: `${Math.min(depth, MAX_INDENT)}em` }}>
          <Icon name={isOpen ? 'down' : 'forward'} />
          <span class="line">
            {name} {kind !== 'custom' && kind !== name && <span class="dim">{kind}</span>}
          </span>
          {error !== undefined && <Mark tone="bad" label="error" isSpelt />}
        </span>
        <span class="track">
          <i class={error === undefined ? kind : 'failed'} style={{ left: percentOf(from), width: percentOf(share) }} />
        </span>
        <span class="number">{formatDuration(durationMs)}</span>
      </button>
      {isOpen && (
        <div class="step-detail">
          <p class="dim">{factsOf(span).join(' · ')}</p>
          <Field label="Error" value={error} />
          <Payload label="Input" value={input} />
          <Payload label="Output" value={output} />
        </div>
      )}
    </li>
  )
}

function Payload({ label, value }: { label: string; value: unknown }): VNode {
  const messages = Array.isArray(value) ? value : [value]
  if (!isMessages(messages)) return <Field label={label} value={value} />
  return (
    <Labelled label={label}>
      <Messages messages={messages} />
    </Labelled>
  )
}

function factsOf({ kind, usage = {}, cost, cached }: Span): string[] {
  const tokens = (count: number | undefined, way: string): string | false =>
    count !== undefined && `${formatCount(count)} tokens ${way}`
  return [
    `${kind} step`,
    usage.model,
    tokens(usage.inputTokens, 'in'),
    tokens(usage.outputTokens, 'out'),
    cost !== undefined && `cost ${formatMoney(cost)}`,
    cached && 'from the cache',
  ].flatMap((fact) => fact || [])
}
