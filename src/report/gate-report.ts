import { sum } from '../core/collections.js'
import { plural } from '../core/text.js'
import type { AreaSummary, MetricSummary, Summary } from '../summary/summary.js'
import { analysisBlocks } from './analysis.js'
import type { Block } from './blocks.js'
import { confusionBlocks, sliceBlocks } from './breakdown.js'
import { comparisonBlocks } from './comparison.js'
import { costBlocks, costLine } from './costs.js'
import { gateTable } from './gate-table.js'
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

/** The verdict in one sentence. */
export function headline({ status, metrics, halt, shard, areas, filesNotRun }: Summary): string {
  if (halt) return `${status.toUpperCase()}: the run was halted, so the gate did not decide.`
  if (shard && status !== 'fail') {
    const cases = plural(sum(areas.map(({ casesRun }) => casesRun)), 'case')
    return `Shard ${shard.index}/${shard.count} ran ${cases} and gives no verdict. The gate runs on \`vitest --merge-reports\`.`
  }
  if (status === 'partial') return 'PARTIAL: some cases did not run, so this is no pass.'
  const gated = metrics.filter(({ threshold }) => threshold !== null)
  const passed = gated.filter(({ verdict }) => verdict === 'pass').length
  if (status === 'pass' && gated.length === 0)
    return 'PASS: no metric has a threshold yet. `npx evalbound plan` suggests some.'
  const tally = `${passed} of ${plural(gated.length, 'gated metric')} passed`
  const notRun = filesNotRun.length > 0 ? `, with ${plural(filesNotRun.length, 'eval file')} not run` : ''
  if (status === 'pass' || passed < gated.length) return `${status.toUpperCase()}: ${tally}${notRun}.`
  return gated.length > 0 ? `FAIL: ${tally}, but the run has faults.` : 'FAIL: the run has faults.'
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
    ...(previous ? comparisonBlocks(previous, 'Since the previous run') : []),
  ]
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
    ...faults.flatMap((fault) => fault.split('\n')).map((text): Block => ({ kind: 'line', text, tone: 'bad' })),
  ]
  if (halt) blocks.push({ kind: 'line', text: 'The replies so far are saved. Go on from them with EVAL_RESUME=1.' })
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
