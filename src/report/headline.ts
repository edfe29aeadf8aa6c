import { sum } from '../core/collections.js'
import { plural } from '../core/text.js'
import type { Summary } from '../summary/summary.js'

export const RESUME_HINT = 'Once that is mended, `EVAL_RESUME=1` goes on without asking again for any reply so far.'

/** The verdict in one sentence. */
export function headline(summary: Summary): string {
  const { status, metrics, halt, shard, areas } = summary
  if (halt) return `${status.toUpperCase()}: the run was halted, so the gate did not decide.`
  if (shard && status !== 'fail') {
    const cases = plural(sum(areas.map(({ casesRun }) => casesRun)), 'case')
    return `Shard ${shard.index}/${shard.count} ran ${cases} and gives no verdict. The gate runs on \`vitest --merge-reports\`.`
  }
  if (status === 'partial') return 'PARTIAL: some cases did not run, so this is no pass.'
  const gated = metrics.filter(({ threshold }) => threshold !== null)
  const passed = gated.filter(({ verdict }) => verdict === 'pass').length
  const tally = `${passed} of ${plural(gated.length, 'gated metric')} passed`
  if (status === 'fail') {
    if (passed < gated.length) return `FAIL: ${tally}.`
    return gated.length > 0 ? `FAIL: ${tally}, but the run has faults.` : 'FAIL: the run has faults.'
  }
  if (gated.length === 0) return 'PASS: no metric has a threshold yet. `npx evalbound plan` suggests some.'
  return `PASS: ${[tally, ...caveats(summary)].join(', with ')}.`
}

/** What a pass does not cover. It stands in the verdict, because many read no other line. */
function caveats({ areas, metrics, filesNotRun, baseline }: Summary): string[] {
  const reused = sum(areas.map((area) => area.reused))
  const uncompared = areas.filter(({ name }) => {
    const gated = metrics.filter(({ area, threshold }) => area === name && threshold !== null)
    return baseline && gated.length > 0 && !gated.some(({ change }) => change)
  })
  return [
    ...(filesNotRun.length > 0 ? [`${plural(filesNotRun.length, 'eval file')} not run`] : []),
    ...(reused > 0 ? [plural(reused, 'reused reply', 'reused replies')] : []),
    ...(uncompared.length > 0
      ? [`${uncompared.map(({ name }) => name).join(' and ')} not compared with the baseline`]
      : []),
  ]
}
