import type { ComponentChildren, VNode } from 'preact'
import { useState } from 'preact/hooks'
import { formatCount } from '../../../core/text.js'

interface SectionProps {
  title: string
  hint?: ComponentChildren
  action?: ComponentChildren
  children: ComponentChildren
}

export function Section({ title, hint, action, children }: SectionProps): VNode {
  return (
    <section class="section">
      <header>
        <h2>{title}</h2>
        {hint && <p class="hint">{hint}</p>}
        {action && <div class="action">{action}</div>}
      </header>
      {children}
    </section>
  )
}

/** A table that scrolls sideways, by keyboard too, when it is wider than the window. */
export function Table(props: { label: string; class?: string; children: ComponentChildren }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must take the focus
    <div class="card scrolls" tabIndex={0}>
      <table aria-label={props.label} class={props.class}>
        {props.children}
      </table>
    </div>
  )
}

/** The first `count` items, and a button for more when there are more. It keeps the page small whatever the run. */
export function useSome<Item>(items: readonly Item[], count: number): [Item[], VNode | null] {
  const [limit, setLimit] = useState(count)
  const left = items.length - limit
  const button = (
    <button type="button" class="more" onClick={() => setLimit(limit * 5)}>
      Show more ({formatCount(left)} left)
    </button>
  )
  return [items.slice(0, limit), left > 0 ? button : null]
}
