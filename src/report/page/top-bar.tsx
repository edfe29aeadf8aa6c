import type { VNode } from 'preact'
import { formatCount } from '../../core/text.js'
import type { Summary } from '../../summary/summary.js'
import { hrefOf } from './route.js'
import { Badge } from './ui/badge.js'
import { Icon } from './ui/icon.js'

export function TopBar({ summary, view, caseCount }: { summary: Summary; view: string; caseCount?: number }): VNode {
  const tabs = [
    { name: 'overview', label: 'Overview' },
    { name: 'areas', label: 'Areas', count: summary.areas.length },
    { name: 'cases', label: 'Cases', count: caseCount },
  ]
  return (
    <header class="top-bar">
      <span class="brand">
        <Icon name="brand" />
        evalbound
      </span>
      <nav aria-label="Report">
        {tabs.map(({ name, label, count }) => (
          <a key={name} href={hrefOf({ view: name })} aria-current={name === view ? 'page' : undefined}>
            {label} <span class="count">{count !== undefined && formatCount(count)}</span>
          </a>
        ))}
      </nav>
      <Badge verdict={summary.status} />
      <button type="button" class="quiet" aria-label="Switch between light and dark" onClick={switchTheme}>
        <Icon name="partial" />
      </button>
    </header>
  )
}

function switchTheme(): void {
  const { style } = document.documentElement
  const isDark = style.colorScheme ? style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches
  style.colorScheme = isDark ? 'light' : 'dark'
}
