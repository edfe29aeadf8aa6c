import type { Command } from 'commander'
import type { Suite } from '../review/suite.js'

const EXIT_CHECK_FAILED = 1

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description('Collect the suite and validate every fixture, without calling an agent or a model')
    .addHelpText('after', '\nExample:\n  evalbound check && vitest run')
    .action(async (): Promise<void> => {
      const { collectAreas } = await import('../plugin/collect.js')
      const { DEFAULT_CONFIDENCE } = await import('../plugin/options.js')
      const { checkSuite } = await import('../review/check/check.js')
      const { showCheck } = await import('../review/check/show.js')
      const root = process.cwd()
      const suite: Suite = await collectAreas(root)
      const check = checkSuite(suite, root, suite.confidence ?? DEFAULT_CONFIDENCE)
      console.log(showCheck(check))
      process.exitCode = check.errors.length > 0 ? EXIT_CHECK_FAILED : 0
    })
}
