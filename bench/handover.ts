/** What the process that installs tells the process that measures. */
export interface Handover {
  /** Why a contender cannot run, by its name. */
  skipped: Record<string, string | undefined>
  installSeconds: number
}

export function readHandover(): Handover {
  const { BENCH_HANDOVER } = process.env
  if (!BENCH_HANDOVER) throw new Error('Start the bench with `npm run bench`.')
  return JSON.parse(BENCH_HANDOVER)
}
