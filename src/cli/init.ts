import type { Command } from 'commander'

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description('add a working eval suite to this project; overwrites nothing')
    .addHelpText('after', '\nExample:\n  npx evalbound init && npm run eval')
    .action(async (): Promise<void> => {
      const { scaffold } = await import('../scaffold/init.js')
      const { created, kept, command, exposesEnv } = scaffold(process.cwd())
      console.log([...created.map((name) => `created  ${name}`), ...kept.map((name) => `kept     ${name}`)].join('\n'))
      console.log(`
Next:
  1. \`${command}\` scores the example agent.
  2. Connect your agent in setup/, and put your cases in fixtures/. Keys go in .env${exposesEnv ? ': add it to .gitignore first' : ''}.
  3. \`npx evalbound plan\` suggests the thresholds that your cases can support.`)
    })
}
