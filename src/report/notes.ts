import { groupBy, sum } from '../core/collections.js'
import { plural, someOf } from '../core/text.js'
import type { AreaSummary, MetricSummary, Summary } from '../summary/summary.js'
import type { Block } from './blocks.js'
import { formatPercent, formatScore } from './numbers.js'

const IDS_SHOWN = 8

/** Who was tested, by whom, and whatever qualifies the numbers in the table. */
export function noteBlocks(summary: Summary): Block[] {
  const { areas, metrics, filesNotRun, notRerun = [], warnings } = summary
  const notRun = [...areas.filter(({ state }) => state === 'not_run').map(({ name }) => name), ...filesNotRun]
  const reused = sum(areas.map((area) => area.reused))
  const notes = [
    ...namesLine('Agent', areas, ({ agent }) => agent),
    ...namesLine('Judge', areas, ({ judge }) => judge),
    ...areas.flatMap(earlyStopNote),
    ...metrics.flatMap(metricNotes),
  ]
  const cautions = [
    ...(reused > 0 ? [`${plural(reused, 'reply', 'replies')} came from an earlier run, not from the agent.`] : []),
    ...areas.flatMap(({ name, state, casesRun, cases }) =>
      state === 'partial' ? `${name}: ${casesRun} of ${plural(cases, 'case')} ran.` : [],
    ),
    ...(notRun.length > 0 ? [`Not run: ${notRun.join(', ')}.`] : []),
    ...(notRerun.length > 0 ? [`Not re-run, so shown as they last ran: ${notRerun.join(', ')}.`] : []),
    ...areas.flatMap(staleNote),
    ...warnings,
  ]
  return [
    ...notes.map((text): Block => ({ kind: 'line', text, tone: 'dim' })),
    ...cautions.map((text): Block => ({ kind: 'line', text, tone: 'warn' })),
  ]
}

function namesLine(role: string, areas: AreaSummary[], nameOf: (area: AreaSummary) => string | undefined): string[] {
  const byName = [...groupBy(areas.filter(nameOf), nameOf)]
  if (byName.length === 0) return []
  const named = byName.map(([name, users]) =>
    byName.length === 1 ? name : `${name} in ${users.map((area) => area.name).join(', ')}`,
  )
  return [`${role}: ${named.join('; ')}`]
}

function earlyStopNote({ name, stopEarly, state, casesRun, cases, repeats }: AreaSummary): string[] {
  if (!stopEarly || state === 'not_run' || state === 'partial') return []
  const seed = `EVAL_SEED=${stopEarly.seed}`
  if (state === 'complete') return [`${name}: every case ran, as the early looks could spare none (${seed}).`]
  const saved = `${plural((cases - casesRun) * repeats, 'agent call')} (${formatPercent(1 - casesRun / cases)})`
  return [
    `${name}: stopped early after ${casesRun} of ${plural(cases, 'case')}, which saved ${saved}. Its intervals are anytime-valid (${seed}).`,
  ]
}

function metricNotes({ area, metric, n, cases, caseMean, consistency }: MetricSummary): string[] {
  const notes: string[] = []
  if (caseMean !== undefined)
    notes.push(`${plural(cases, 'case')} in ${plural(n, 'unit')}; the mean per case is ${formatScore(caseMean)}`)
  if (consistency) {
    const flaky = consistency.flaky.length > 0 ? `; flaky: ${someOf(consistency.flaky, IDS_SHOWN)}` : ''
    notes.push(`${formatPercent(consistency.passEveryRepeat)} of cases pass every repeat${flaky}`)
  }
  return notes.map((note) => `${area} › ${metric}: ${note}.`)
}

function staleNote({ name, staleReferences }: AreaSummary): string[] {
  if (staleReferences.length === 0) return []
  const count = plural(staleReferences.length, 'reference')
  return [
    `${name}: ${count} may be stale (${someOf(staleReferences, IDS_SHOWN)}). See the evidence with \`npx evalbound review\`.`,
  ]
}
