#!/usr/bin/env node
import { createRequire } from 'node:module'
import { inspect } from 'node:util'
import { Command, CommanderError } from 'commander'
import { loadEnv } from '../core/environment.js'
import { InputError, SetupError } from '../core/errors.js'
import { terminalLines } from '../report/escape.js'
import { redact } from '../requests/secrets.js'
import { COMMANDS } from './commands.js'

const EXIT_BAD_INPUT = 2

const { version } = createRequire(import.meta.url)('evalbound/package.json') as { version: string }

const program = new Command('evalbound')
  .description('Tools around an evalbound suite. The evals themselves run through vitest.')
  .version(version)
  .addHelpText('after', '\nExit codes: 0 done, 1 a check or comparison failed, 2 bad input or settings.')
  .exitOverride()

for (const addCommand of COMMANDS) addCommand(program)

try {
  loadEnv()
  await program.parseAsync()
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_BAD_INPUT
  } else {
    const isUsers = error instanceof InputError || error instanceof SetupError
    const text = isUsers ? `evalbound: ${error.message}` : inspect(error)
    console.error(terminalLines(redact(text)))
    process.exitCode = EXIT_BAD_INPUT
  }
}
