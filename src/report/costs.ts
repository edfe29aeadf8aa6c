import { formatCount } from '../core/text.js'
import type { Money } from '../cost/money.js'
import type { AreaCosts, SideCosts, Spending, StepCosts } from '../summary/costs/index.js'
import type { Block, Cell } from './blocks.js'
import { formatDuration, formatMoney, formatPercent } from './numbers.js'

const HEADER = ['', 'step', 'calls', 'p50', 'p95', 'time', 'tokens in/out', 'uncached', 'spent now']

/** A table of the agent's and the judge's steps, when there are any, and the summing-up line. */
export function costBlocks(costs: AreaCosts): Block[] {
  const rows = [...sideRows('agent', costs.agent), ...sideRows('judge', costs.judge)]
  const line: Block[] = costs.latency ? [{ kind: 'line', text: costLine(costs), tone: 'dim' }] : []
  if (rows.length === 0) return line
  const isUsed = (_: unknown, column: number): boolean => rows.some((row) => row[column] !== '')
  const header = HEADER.filter(isUsed)
  const alignRight = [...header.keys()].slice(2)
  return [{ kind: 'table', header, rows: rows.map((row) => row.filter(isUsed)), alignRight }, ...line]
}

/** Latency, money, and the slowest and dearest step, in one line. */
export function costLine({ latency, costPerCase, agent, judge, spentInAll }: AreaCosts): string {
  const parts: string[] = []
  if (latency) parts.push(`agent p50 ${formatDuration(latency.p50Ms)}, p95 ${formatDuration(latency.p95Ms)}`)
  if (costPerCase === null) parts.push('agent cost unknown (see `prices`)')
  else if (costPerCase !== undefined) parts.push(`${formatMoney(costPerCase)} a case`)
  if (agent.steps.length > 1 && agent.slowest) parts.push(`slowest step ${agent.slowest}`)
  if (agent.steps.length > 1 && agent.dearest) parts.push(`dearest step ${agent.dearest}`)
  if (judge.cost === null) parts.push('judge cost unknown')
  else if (judge.cost !== undefined) parts.push(`judge ${formatMoney(judge.cost)} uncached`)
  if (spentInAll !== undefined) parts.push(`spent now ${formatMoney(spentInAll)}`)
  return parts.join(' · ')
}

function sideRows(side: string, { steps, stepsLeftOut }: SideCosts): Cell[][] {
  const rows = steps.map((step, index) => [index === 0 ? side : '', ...stepCells(step)])
  return stepsLeftOut > 0 ? [...rows, HEADER.map((title) => (title === 'step' ? `${stepsLeftOut} more` : ''))] : rows
}

function stepCells(step: StepCosts): string[] {
  return [
    step.name,
    formatCount(step.calls),
    formatDuration(step.p50Ms),
    formatDuration(step.p95Ms),
    formatPercent(step.timeShare),
    tokens(step),
    money(step.cost),
    money(step.spent),
  ]
}

function tokens({ inputTokens, outputTokens }: Spending): string {
  if (inputTokens === undefined && outputTokens === undefined) return ''
  return [inputTokens, outputTokens].map((count) => (count === undefined ? '–' : formatCount(count))).join(' / ')
}

function money(dollars: Money): string {
  return dollars === undefined ? '' : formatMoney(dollars)
}
