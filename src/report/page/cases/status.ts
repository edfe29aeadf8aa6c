import { mean } from '../../../core/collections.js'
import type { CaseResult } from '../../../core/record.js'
import { failuresOf, isMiss } from '../../../summary/analysis/marks.js'
import { isGated, type Standing, standing } from '../../../summary/case-scores.js'
import type { AreaSummary } from '../../../summary/summary.js'
import type { Tone } from '../../blocks.js'
import type { Case } from './case-index.js'

/** Worst first. A case has the worst status of its repeats. */
export const STATUSES = {
  agent_error: { label: 'agent error', tone: 'bad' },
  failed: { label: 'check failed', tone: 'bad' },
  missing: { label: 'no score', tone: 'bad' },
  low: { label: 'low score', tone: 'bad' },
  judge_error: { label: 'judge error', tone: 'warn' },
  halted: { label: 'not graded', tone: 'warn' },
  ok: { label: 'ok', tone: 'good' },
  exempt: { label: 'exempt', tone: 'dim' },
  not_tracked: { label: 'not scored', tone: 'dim' },
} as const satisfies Record<string, { label: string; tone: Tone }>

export type Status = keyof typeof STATUSES

export const WORST_FIRST = Object.keys(STATUSES) as Status[]

export function standingOf(call: CaseResult, area: AreaSummary, metric: string): Standing | 'halted' {
  return call.status === 'halted' ? call.status : standing(call, metric, isGated(area, metric))
}

/** Under one metric, or as a whole when none is given. */
export function callStatus(call: CaseResult, area: AreaSummary, metric?: string): Status {
  if (metric !== undefined) {
    const counted = standingOf(call, area, metric)
    if (typeof counted !== 'number') return counted
    return isMiss(area, metric, counted) ? 'low' : 'ok'
  }
  if (call.status !== 'graded') return call.status
  if (Object.keys(area.thresholds).some((gated) => standing(call, gated, true) === 'missing')) return 'missing'
  if (failuresOf(call, area).length > 0) return 'low'
  return Object.values(call.scores).some(({ status }) => status === 'judge_error') ? 'judge_error' : 'ok'
}

export function caseStatus({ calls, area }: Case, metric?: string): Status {
  const statuses = calls.map((call) => callStatus(call, area, metric))
  return WORST_FIRST.find((status) => statuses.includes(status)) as Status
}

/** The mean over repeats as the gate counts it. With no metric given, the lowest among those that decide the area. */
export function caseScore(item: Case, metric?: string): number | undefined {
  const { calls, area } = item
  if (metric === undefined) {
    const gated = Object.keys(area.thresholds)
    const metrics = gated.length > 0 ? gated : calls.flatMap(({ scores }) => Object.keys(scores))
    const scores = metrics.flatMap((name) => caseScore(item, name) ?? [])
    return scores.length > 0 ? Math.min(...scores) : undefined
  }
  const values = calls
    .map((call) => standingOf(call, area, metric))
    .filter((counted) => counted !== 'exempt' && counted !== 'not_tracked' && counted !== 'halted')
    .map((counted) => (typeof counted === 'number' ? counted : 0))
  return values.length > 0 ? mean(values) : undefined
}
