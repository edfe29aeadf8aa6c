/** Which of day and month comes first in a date such as 01/02/2024. */
export type DateOrder = 'day-first' | 'month-first'

export const DATE_ORDERS: readonly DateOrder[] = ['day-first', 'month-first']

export interface Day {
  /** Left out for "5 March". */
  year?: number
  month: number
  day: number
}

const LEAP_YEAR = 2000

export function exists({ year = LEAP_YEAR, month, day }: Day): boolean {
  const date = new Date(Date.UTC(year, month - 1, day))
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day
}

/** ISO 8601, which writes a day with no year as --03-05. */
export function isoDay({ year, month, day }: Day): string {
  return [year ?? '-', String(month).padStart(2, '0'), String(day).padStart(2, '0')].join('-')
}
