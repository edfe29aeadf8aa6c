import type { Command } from 'commander'
import { InputError } from '../core/errors.js'

export function addCompareCommand(program: Command): void {
  program
    .command('compare')
    .description('say whether two saved runs really differ; exits 1 when a gated metric regressed')
    .argument('<before>', "a run's folder, its summary.json, or a baseline file")
    .argument('<after>', 'the same, for the later run')
    .option('--json', 'print the comparison as JSON')
    .addHelpText('after', '\nExample:\n  npx evalbound compare reports/baseline.json reports/latest')
    .action(async (before: string, after: string, { json }: { json?: boolean }): Promise<void> => {
      const { compareSaved } = await import('../runs/compare-saved.js')
      const { gatedRegressions } = await import('../summary/comparison/compare.js')
      const { renderComparison } = await import('../report/comparison.js')
      const comparison = compareSaved(before, after)
      console.log(
        json ? JSON.stringify(comparison, null, 2) : renderComparison(comparison, `From ${before} to ${after}`),
      )
      if (comparison.changes.length === 0) throw new InputError('These runs have no scores that can be compared.')
      if (gatedRegressions(comparison).length > 0) process.exitCode = 1
    })
}
