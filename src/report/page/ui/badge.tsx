import type { VNode } from 'preact'
import type { GateVerdict } from '../../../summary/summary.js'
import type { Tone } from '../../blocks.js'
import { VERDICT_TONES } from '../../gate-table.js'
import { Icon } from './icon.js'

export function Badge({ verdict }: { verdict: GateVerdict }): VNode {
  const tone = VERDICT_TONES[verdict]
  return (
    <span class={`badge ${tone}`}>
      <Icon name={verdict === 'partial' ? verdict : tone} />
      {verdict}
    </span>
  )
}

/** A state as a shape and a colour. Its words are always there for a screen reader, and `isSpelt` shows them. */
export function Mark({ tone, label, isSpelt }: { tone: Tone; label: string; isSpelt?: boolean }): VNode {
  return (
    <span class={`mark ${tone}`} title={isSpelt ? undefined : label}>
      <Icon name={tone} />
      <span class={isSpelt ? undefined : 'unseen'}>{label}</span>
    </span>
  )
}
