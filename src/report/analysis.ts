import { plural } from '../core/text.js'
import type { ErrorAnalysis } from '../summary/analysis/index.js'
import type { Block } from './blocks.js'
import { formatPercent } from './numbers.js'

const COMPONENTS_SHOWN = 6
const COMPONENTS_NAMED = 3

/** The blamed components with their shares, ending in where to look first. */
export function analysisBlocks(analysis: ErrorAnalysis): Block[] {
  const advice: Block = { kind: 'line', text: whereToLook(analysis) }
  const blamed = analysis.components.filter((component) => component.cases > 0).slice(0, COMPONENTS_SHOWN)
  if (blamed.length === 0) return [{ ...advice, tone: 'dim' }]
  const rows = blamed.map(({ name, cases, share, lower, upper }) => [
    name,
    `${cases} of ${analysis.failing}`,
    formatPercent(share),
    `${formatPercent(lower)}–${formatPercent(upper)}`,
  ])
  return [
    { kind: 'table', header: ['component', 'blamed in', 'share', 'interval'], rows, alignRight: [1, 2, 3] },
    advice,
  ]
}

export function whereToLook({ failing, unexplained, components }: ErrorAnalysis): string {
  if (unexplained === failing) {
    const remedy = 'Score a step with a matcher, or, with a model as the judge, set `reviewSteps: true`.'
    return `No step is blamed for the ${plural(failing, 'failing case')}. ${remedy}`
  }
  const leaders = components
    .filter((component) => component.cases > 0)
    .slice(0, COMPONENTS_NAMED)
    .map(({ name, share }) => `${name} ${formatPercent(share)}`)
  const rest = unexplained > 0 ? ` No step is blamed in ${unexplained} of ${plural(failing, 'failing case')}.` : ''
  return `Look first at: ${leaders.join(', ')}.${rest}`
}
