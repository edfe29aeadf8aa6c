import type { Command } from 'commander'
import { reportsDirOption } from './options.js'

export function addBaselineCommand(program: Command): void {
  program
    .command('baseline')
    .description('save the last complete run as the baseline that later runs are compared with')
    .addOption(reportsDirOption())
    .addHelpText('after', '\nExample:\n  npm run eval\n  npx evalbound baseline\n  git add reports/baseline.json')
    .action(async ({ reportsDir }: { reportsDir: string }): Promise<void> => {
      const { saveBaseline } = await import('../runs/save-baseline.js')
      const { terminalText } = await import('../report/escape.js')
      console.log(saveBaseline(reportsDir).map(terminalText).join('\n'))
    })
}
