// Installs the contenders, which needs the network, and then starts the measurements without it.
import { spawnSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { messageOf } from '../src/core/errors.js'
import type { Handover } from './handover.js'
import { isolated, whyNotIsolated } from './isolation.js'
import { OPTIONS_HELP, options } from './options.js'
import { chosenContenders, PARTS } from './parts/index.js'

const unknown = options.parts.find((name) => !PARTS.some((part) => part.name === name))
if (options.help || unknown) {
  if (unknown) console.error(`There is no part called "${unknown}".\n`)
  const parts = PARTS.map(({ name, title }) => `  ${name.padEnd(17)}  ${title}`).join('\n')
  console.error(`Usage: npm run bench -- [part...] [options]\n\nParts (default: all):\n${parts}\n\n${OPTIONS_HELP}`)
  process.exit(unknown ? 2 : 0)
}
if (process.platform !== 'linux') {
  console.error('The bench reads CPU time and memory from /proc, so it needs Linux.')
  process.exit(2)
}

const startedAt = Date.now()
const noNamespace = whyNotIsolated()
const skipped: Handover['skipped'] = {}
for (const contender of chosenContenders()) {
  const obstacle = contender.isPeer && (options.peers ? noNamespace : '--no-peers')
  if (obstacle) {
    skipped[contender.name] = obstacle
    continue
  }
  try {
    contender.install()
  } catch (error) {
    if (!contender.isPeer) throw error
    skipped[contender.name] = messageOf(error).split('\n')[0]
  }
}

const handover: Handover = { skipped, installSeconds: (Date.now() - startedAt) / 1000 }
const script = fileURLToPath(new URL('run.ts', import.meta.url))
const command = [process.execPath, ...process.execArgv, script, ...process.argv.slice(2)]
const [program = '', ...args] = noNamespace ? command : isolated(command)
const env = { ...process.env, BENCH_HANDOVER: JSON.stringify(handover) }
process.exitCode = spawnSync(program, args, { stdio: 'inherit', env }).status ?? 1
