import { options } from './options.js'
import { table } from './table.js'

export interface Target {
  goal: string
  /** Left out when a contender was skipped or failed. */
  result?: { measured: string; isMet: boolean }
}

export function target(
  goal: string,
  value: number | undefined,
  show: (value: number) => string,
  isMet: (value: number) => boolean,
): Target {
  return value === undefined ? { goal } : { goal, result: { measured: show(value), isMet: isMet(value) } }
}

export function targetTable(targets: Target[]): string {
  const rows = targets.map(({ goal, result }) => {
    if (!result) return [goal, '', 'not measured']
    if (options.quick) return [goal, result.measured, 'not judged']
    return [goal, result.measured, result.isMet ? 'met' : '**missed**']
  })
  return table(['Target', 'Measured', 'Result'], rows)
}
