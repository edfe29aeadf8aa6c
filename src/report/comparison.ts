import { someOf } from '../core/text.js'
import type { Comparison, Flip, MetricChange } from '../summary/comparison/compare.js'
import type { Block, Cell } from './blocks.js'
import { formatDelta, formatScore } from './numbers.js'
import { renderTerminal } from './terminal.js'

const FLIPS_SHOWN = 6

export function renderComparison(comparison: Comparison, title: string): string {
  return renderTerminal(comparisonBlocks(comparison, title))
}

/** A row for each metric that moved, the cases behind it, and what was not compared. */
export function comparisonBlocks({ changes, notes }: Comparison, title: string): Block[] {
  const moved = changes.filter((change) => change.flipped.length > 0)
  const blocks: Block[] = [{ kind: 'heading', text: title }]
  if (moved.length > 0) {
    const header = ['area', 'metric', 'n', 'before', 'after', 'change', 'interval', 'worse', 'better', 'verdict']
    blocks.push({ kind: 'table', header, rows: moved.map(row), alignRight: [2, 3, 4, 5, 7, 8] })
  }
  if (changes.length > moved.length) {
    const text = `No case moved in ${changes.length - moved.length} of ${changes.length} compared metrics.`
    blocks.push({ kind: 'line', text, tone: 'dim' })
  }
  // An area's metrics mostly move on the same cases, so the gated ones speak for it.
  const leading = moved.filter(({ area, gated }) => gated || !moved.some((other) => other.area === area && other.gated))
  return [
    ...blocks,
    ...leading.flatMap(flipLines),
    ...notes.map((text): Block => ({ kind: 'line', text, tone: 'warn' })),
  ]
}

function row(change: MetricChange): Cell[] {
  const { verdict, gated } = change
  const tone = ({ improved: 'good', noise: 'dim', regressed: gated ? 'bad' : 'warn' } as const)[verdict]
  return [
    change.area,
    change.metric,
    String(change.n),
    formatScore(change.before),
    formatScore(change.after),
    formatDelta(change.delta),
    `${formatDelta(change.lower)} to ${formatDelta(change.upper)}`,
    String(change.worse),
    String(change.better),
    { text: verdict === 'regressed' && !gated ? 'regressed (not gated)' : verdict, tone },
  ]
}

function flipLines({ area, metric, verdict, flipped, worse, better }: MetricChange): Block[] {
  // Graded scores wobble on every run, so within noise only the moves of half a point or more are worth reading.
  const notable = flipped.filter((flip) => verdict !== 'noise' || Math.abs(flip.after - flip.before) >= 0.5)
  const line = (label: string, flips: Flip[], count: number): Block[] => {
    const moves = flips.map(({ id, before, after }) => `${id} (${formatScore(before)} → ${formatScore(after)})`)
    return moves.length === 0
      ? []
      : [{ kind: 'line', text: `${area}, ${metric}, ${label}: ${someOf(moves, FLIPS_SHOWN, count)}` }]
  }
  const falls = notable.filter((flip) => flip.after < flip.before)
  const rises = notable.filter((flip) => flip.after > flip.before)
  return [...line('worse', falls, worse), ...line('better', rises, better)]
}
