import { formatCount } from '../core/text.js'
import type { PairedChange } from '../stats/paired.js'
import type { Estimate, GateVerdict, MetricSummary, Summary } from '../summary/summary.js'
import type { Block, Cell, Tone } from './blocks.js'
import { formatDelta, formatScore } from './numbers.js'

const BAR_CELLS = 21
const HEADER = [
  'area',
  'metric',
  'n',
  'mean',
  'interval',
  '0                   1',
  'threshold',
  'verdict',
  'change',
  'errors',
]

export const VERDICT_TONES: Record<GateVerdict, Tone> = {
  pass: 'good',
  inconclusive: 'warn',
  fail: 'bad',
  tracked: 'dim',
  partial: 'warn',
}

export function gateTable({ metrics, baseline }: Summary): Block[] {
  if (metrics.length === 0) return []
  const isShown = (_: unknown, column: number): boolean => baseline !== undefined || HEADER[column] !== 'change'
  const rows = metrics.map((metric, index) => row(metric, metrics[index - 1]?.area !== metric.area).filter(isShown))
  return [{ kind: 'table', header: HEADER.filter(isShown), rows, alignRight: [2, 3, 6] }]
}

/** Rounded outwards, so that a bound just short of its threshold never reads as equal to it. */
export function formatInterval({ lower, upper }: Estimate): string {
  if (lower === null || upper === null) return '–'
  return `${formatScore(Math.floor(lower * 100 + 1e-9) / 100)}–${formatScore(Math.ceil(upper * 100 - 1e-9) / 100)}`
}

export function changeCell(change: PairedChange | undefined, withInterval = false): Cell {
  if (!change) return ''
  const interval = withInterval ? ` (${formatDelta(change.lower)} to ${formatDelta(change.upper)})` : ''
  const tone = ({ improved: 'good', regressed: 'bad', noise: 'dim' } as const)[change.verdict]
  return { text: `${formatDelta(change.delta)}${interval} ${change.verdict}`, tone }
}

function row(metric: MetricSummary, opensArea: boolean): Cell[] {
  const { threshold, verdict } = metric
  const tone = VERDICT_TONES[verdict]
  return [
    opensArea ? metric.area : '',
    metric.metric,
    formatCount(metric.n),
    formatScore(metric.mean),
    formatInterval(metric),
    { text: bar(metric), tone, monospace: true },
    threshold === null ? '' : Number(threshold.toFixed(2)) === threshold ? threshold.toFixed(2) : String(threshold),
    { text: verdict, tone },
    changeCell(metric.change),
    errorsCell(metric),
  ]
}

/** The interval on a 0..1 scale, with the mean as a dot and the threshold as an upright line. */
function bar({ lower, mean, upper, threshold }: MetricSummary): string {
  const cellOf = (value: number): number => Math.round(value * (BAR_CELLS - 1))
  const cells = new Array<string>(BAR_CELLS).fill('·')
  if (lower !== null && upper !== null && mean !== null) {
    cells.fill('━', cellOf(lower), cellOf(upper) + 1)
    cells[cellOf(mean)] = '●'
  }
  if (threshold !== null)
    cells[cellOf(threshold)] = lower !== null && upper !== null && lower < threshold && threshold <= upper ? '┿' : '│'
  return cells.join('')
}

function errorsCell({ agentErrors, judgeErrors, missing, exempt }: MetricSummary): Cell {
  const counts = Object.entries({ agent: agentErrors, judge: judgeErrors, missing, exempt }).filter(
    ([, count]) => count > 0,
  )
  const text = counts.map(([kind, count]) => `${formatCount(count)} ${kind}`).join(', ') || '0'
  return { text, tone: agentErrors + judgeErrors + missing > 0 ? 'warn' : 'dim' }
}
