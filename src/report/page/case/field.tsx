import type { ComponentChildren, VNode } from 'preact'
import { Value } from '../ui/text.js'

/** A labelled value. It is left out when there is no value. */
export function Field({ label, value }: { label: string; value: unknown }): VNode | null {
  if (value === undefined) return null
  return (
    <Labelled label={label}>
      <Value value={value} />
    </Labelled>
  )
}

export function Labelled({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    <div class="field">
      <div class="label">{label}</div>
      {children}
    </div>
  )
}
