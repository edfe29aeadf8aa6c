import { mean } from '../../../core/collections.js'
import type { CaseResult } from '../../../core/record.js'
import { type Money, sumMoney } from '../../../cost/money.js'
import type { Summary } from '../../../summary/summary.js'
import type { Route } from '../route.js'
import type { Case, CaseIndex } from './case-index.js'
import { narrowingsOf } from './filters.js'
import { matcherFor } from './search.js'
import { caseScore, caseStatus, STATUSES, type Status, WORST_FIRST } from './status.js'

/** A case as the list shows it: under the chosen metric, or as a whole. */
export interface Row {
  item: Case
  status: Status
  score: number | undefined
  latencyMs: number
}

type Choices<Rule> = Map<string, { label: string; rule: Rule }>

const isFailing = (status: Status): boolean => STATUSES[status].tone === 'bad'
const ERRORS: Status[] = ['agent_error', 'failed', 'missing', 'judge_error', 'halted']

/** The first of each is the default. */
export const SHOWS: Choices<(row: Row, metric?: string) => boolean> = new Map([
  ['all', { label: 'Any result', rule: ({ status }) => status !== 'exempt' }],
  ['failing', { label: 'Failing', rule: ({ status }) => isFailing(status) }],
  ['errors', { label: 'With errors', rule: hasError }],
  ['ok', { label: 'Passing', rule: ({ status }) => status === 'ok' }],
  ['flaky', { label: 'Flaky', rule: isFlaky }],
  ['stale', { label: 'Stale reference', rule: ({ item }) => item.calls.some((call) => call.staleReference) }],
  ['exempt', { label: 'Exempt', rule: isExempt }],
])

const byId = new Intl.Collator(undefined, { numeric: true }).compare
const rankOf = ({ status }: Row): number => WORST_FIRST.indexOf(status)
const worstFirst = (a: Row, b: Row): number => rankOf(a) - rankOf(b) || (a.score ?? 1) - (b.score ?? 1)

export const SORTS: Choices<(a: Row, b: Row) => number> = new Map([
  ['worst', { label: 'Worst first', rule: worstFirst }],
  ['best', { label: 'Best first', rule: (a, b) => worstFirst(b, a) }],
  ['slowest', { label: 'Slowest first', rule: (a, b) => b.latencyMs - a.latencyMs }],
  ['dearest', { label: 'Dearest first', rule: (a, b) => (costOf(b.item.calls) ?? 0) - (costOf(a.item.calls) ?? 0) }],
  ['id', { label: 'By id', rule: (a, b) => byId(a.item.id, b.item.id) }],
])

/** The cases that a route asks for, in its order, before the search. */
export function listRows(route: Route, summary: Summary, index: CaseIndex): Row[] {
  const { area, variant, metric } = route
  const narrowings = narrowingsOf(route, summary, index)
  const shows = chosen(SHOWS, route.show)
  return index
    .list(area, variant)
    .filter((item) => narrowings.every(({ accepts }) => accepts(item)))
    .map((item) => rowOf(item, metric))
    .filter((row) => row.status !== 'not_tracked' && shows(row, metric))
    .sort(chosen(SORTS, route.sort))
}

export function searchRows(rows: Row[], query = ''): Row[] {
  const matches = matcherFor(query)
  return rows.filter(({ item }) => matches(item))
}

/** The agent's mean uncached cost of these calls. */
export function costOf(calls: CaseResult[]): Money {
  const total = sumMoney(calls.flatMap(({ steps = [] }) => steps.map(({ cost }) => cost)))
  return total && total / calls.length
}

function rowOf(item: Case, metric: string | undefined): Row {
  const latencyMs = mean(item.calls.map((call) => call.latencyMs))
  return { item, status: caseStatus(item, metric), score: caseScore(item, metric), latencyMs }
}

function chosen<Rule>(choices: Choices<Rule>, name = ''): Rule {
  return (choices.get(name) ?? [...choices.values()][0])?.rule as Rule
}

/** A low score outranks a judge error in a case's status, so the outcomes are read too. */
function hasError({ status, item }: Row, metric?: string): boolean {
  return ERRORS.includes(status) || hasOutcome(item, 'judge_error', metric)
}

function isExempt({ item }: Row, metric?: string): boolean {
  return hasOutcome(item, 'exempt', metric)
}

function hasOutcome({ calls }: Case, status: string, metric: string | undefined): boolean {
  return calls.some(({ scores }) =>
    Object.entries(scores).some(([name, outcome]) => outcome.status === status && name === (metric ?? name)),
  )
}

function isFlaky({ item, status }: Row, metric?: string): boolean {
  return isFailing(status) && item.calls.some((call) => caseStatus({ ...item, calls: [call] }, metric) === 'ok')
}
