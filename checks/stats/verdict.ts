import { existsSync } from 'node:fs'

export function dataDirArgument(): string {
  const dir = process.argv[2]
  if (dir && existsSync(dir)) return dir
  console.error('Name the folder that holds scores_evouna.jsonl, scores_mtrag.jsonl and scores_tau_airline.jsonl.')
  process.exit(2)
}

export const percent = (share: number): string => `${(share * 100).toFixed(1)}%`

/** Formats a simulated error rate, and fails the check when it is over `limit` by more than three standard errors. */
export function atMost(rate: number, limit: number, runs: number): string {
  return checked(percent(rate), rate <= limit + 3 * Math.sqrt((limit * (1 - limit)) / runs))
}

export function checked(figure: string, holds: boolean): string {
  if (!holds) process.exitCode = 1
  return holds ? figure : `${figure} MISSED`
}
