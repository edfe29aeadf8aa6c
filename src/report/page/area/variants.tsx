import type { VNode } from 'preact'
import type { AreaSummary } from '../../../summary/summary.js'
import { variantBlocks } from '../../variants.js'
import { casesHref } from '../route.js'
import { BlockTable, tableIn } from '../ui/blocks.js'
import { Interval } from '../ui/interval.js'
import { Section } from '../ui/layout.js'

export function Variants({ area }: { area: AreaSummary }): VNode | null {
  const table = tableIn(variantBlocks(area))
  if (!table) return null
  const rows = area.variantResults?.flatMap(({ name, metrics }) => metrics.map((row) => ({ variant: name, row }))) ?? []
  const drawn = {
    variant: (text: string): VNode => <b>{text}</b>,
    metric: (metric: string, at: number): VNode => (
      <a href={casesHref({ area: area.name, variant: rows[at]?.variant, metric })}>{metric}</a>
    ),
    interval: (text: string, at: number): VNode => (
      <div class="beside">
        {rows[at] && <Interval {...rows[at].row} />}
        {text}
      </div>
    ),
  }
  return (
    <Section title="Variants" hint="Each is compared with the first, case by case.">
      <BlockTable label="Variants" table={table} drawn={drawn} />
    </Section>
  )
}
