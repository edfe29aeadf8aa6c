import type { Command } from 'commander'
import { latestDir } from '../runs/layout.js'
import { reportsDirOption } from './options.js'

export function addReportCommand(program: Command): void {
  program
    .command('report')
    .description("open a run's HTML report in the browser, and print its path")
    .argument('[run]', "a saved run's folder (default: the latest run)")
    .option('--no-open', 'only print the path')
    .addOption(reportsDirOption())
    .addHelpText('after', '\nExamples:\n  npx evalbound report\n  npx evalbound report reports/last-complete')
    .action(async (run: string | undefined, options: { open: boolean; reportsDir: string }): Promise<void> => {
      const { openReport } = await import('../report/html/open-report.js')
      await openReport(run ?? latestDir(options.reportsDir), options.open)
    })
}
