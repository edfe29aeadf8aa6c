import type { Comparison } from '../summary/comparison/compare.js'
import type { AreaSummary, MetricSummary, Summary } from '../summary/summary.js'
import { analysisBlocks } from './analysis.js'
import type { Block } from './blocks.js'
import { confusionBlocks, sliceBlocks } from './breakdown.js'
import { comparisonBlocks } from './comparison.js'
import { costBlocks, costLine } from './costs.js'
import { gateTable } from './gate-table.js'
import { headline, RESUME_HINT } from './headline.js'
import { noteBlocks } from './notes.js'
import { shortfallBlocks } from './shortfalls.js'
import { variantBlocks } from './variants.js'

/** Under this, an agent's speed is not worth a line in the terminal. */
const NOTABLE_LATENCY_MS = 250

/** What to act on, ending in the verdict. */
export function terminalReport(summary: Summary): Block[] {
  if (summary.shard) return verdictBlocks(summary)
  const timed = summary.areas.filter(isCostly)
  const costLines = timed.map(
    ({ name, costs }): Block => ({ kind: 'line', text: `${name}: ${costLine(costs)}`, tone: 'dim' }),
  )
  return [...tableBlocks(summary), ...costLines, ...findingBlocks(summary), ...verdictBlocks(summary)]
}

/** The verdict first, then everything, for a job summary or a pull request. */
export function fullReport(summary: Summary): Block[] {
  const details = summary.areas.flatMap((area): Block[] => {
    if (area.state === 'not_run') return []
    const metrics = metricsOf(summary, area)
    const analysis = area.analysis && !metrics.some(needsWork) ? analysisBlocks(area.analysis) : []
    return [
      { kind: 'heading', text: `${area.name} in detail` },
      ...sliceBlocks(metrics),
      ...metrics.flatMap(confusionBlocks),
      ...analysis,
      ...costBlocks(area.costs),
    ]
  })
  return [...verdictBlocks(summary), ...tableBlocks(summary), ...findingBlocks(summary), ...details]
}

function tableBlocks(summary: Summary): Block[] {
  const confidence = `${Number((summary.confidence * 100).toFixed(4))}%`
  const title: Block = {
    kind: 'heading',
    text: `evalbound: a metric passes when its ${confidence} lower bound reaches the threshold`,
  }
  return [...(summary.metrics.length > 0 ? [title] : []), ...gateTable(summary), ...noteBlocks(summary)]
}

function findingBlocks(summary: Summary): Block[] {
  const { baseline, previous, halt } = summary
  const areaBlocks = summary.areas.flatMap((area): Block[] => {
    const failing = halt ? [] : metricsOf(summary, area).filter(needsWork)
    const analysis: Block[] =
      area.analysis && failing.length > 0
        ? [{ kind: 'heading', text: `${area.name} › error analysis` }, ...analysisBlocks(area.analysis)]
        : []
    return [
      ...failing.flatMap((metric) => shortfallBlocks(metric, area, summary.configFile)),
      ...analysis,
      ...variantBlocks(area),
    ]
  })
  return [
    ...areaBlocks,
    ...(baseline ? comparisonBlocks(baseline, 'Against the baseline') : []),
    ...(previous ? previousBlocks(previous, baseline) : []),
  ]
}

/** After the first edit of a watch, the previous run usually is the baseline, and one table is enough. */
function previousBlocks(previous: Comparison, baseline: Comparison | undefined): Block[] {
  const title = 'Since the previous run'
  const moves = ({ changes }: Comparison): string =>
    JSON.stringify(changes.flatMap(({ area, metric, flipped }) => flipped.map((flip) => [area, metric, flip])))
  if (!baseline || moves(previous) === '[]' || moves(previous) !== moves(baseline))
    return comparisonBlocks(previous, title)
  return [{ kind: 'heading', text: `${title}: the same as against the baseline` }]
}

function verdictBlocks(summary: Summary): Block[] {
  const { status, halt, problems, links = [] } = summary
  const faults = [...(halt ? [halt.message] : []), ...problems.map(({ message }) => message)]
  const blocks: Block[] = [
    {
      kind: 'heading',
      text: headline(summary),
      tone: ({ pass: 'good', fail: 'bad', partial: 'warn' } as const)[status],
    },
    ...faults.flatMap((fault) => fault.trim().split(/\n+/)).map((text): Block => ({ kind: 'line', text, tone: 'bad' })),
  ]
  if (halt) blocks.push({ kind: 'line', text: RESUME_HINT })
  return [...blocks, ...links.map((link): Block => ({ kind: 'link', ...link }))]
}

function isCostly({ budgets, costs }: AreaSummary): boolean {
  const costsMoney = [costs.agent.cost, costs.judge.cost].some((cost) => cost !== undefined && cost !== 0)
  return budgets !== undefined || costsMoney || (costs.latency?.p95Ms ?? 0) >= NOTABLE_LATENCY_MS
}

function metricsOf({ metrics }: Summary, { name }: AreaSummary): MetricSummary[] {
  return metrics.filter(({ area }) => area === name)
}

/** A filtered run is how a person looks at one case, so there any lost point is worth its reason. */
function needsWork({ verdict, worst }: MetricSummary): boolean {
  return verdict === 'fail' || verdict === 'inconclusive' || (verdict === 'partial' && worst.length > 0)
}
