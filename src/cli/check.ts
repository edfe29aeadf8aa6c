import type { Command } from 'commander'

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description('collect the suite and validate every fixture, without calling an agent or a model')
    .addHelpText('after', '\nExample:\n  evalbound check && vitest run')
    .action(async (): Promise<void> => {
      const { collectAreas } = await import('../plugin/collect.js')
      const { checkSuite } = await import('../review/check/check.js')
      const { showCheck } = await import('../review/check/show.js')
      const root = process.cwd()
      const check = checkSuite(await collectAreas(root), root)
      console.log(showCheck(check))
      process.exitCode = check.errors.length > 0 ? 1 : 0
    })
}
