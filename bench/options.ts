import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'

export const REPO = fileURLToPath(new URL('..', import.meta.url))

export const OPTIONS_HELP = `Options:
  --quick            Small inputs, one run each: shows that the bench works, and judges no target
  --no-peers         Only evalbound and plain Vitest
  --scratch <dir>    Where the contenders are installed and kept (BENCH_SCRATCH; default: in the temporary folder)
  --node22 <binary>  Node 22 or later, for promptfoo (BENCH_NODE22; default: this Node)
  --python <binary>  For ragas (BENCH_PYTHON; default: python3)`

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    help: { type: 'boolean', short: 'h' },
    quick: { type: 'boolean' },
    'no-peers': { type: 'boolean' },
    scratch: { type: 'string' },
    node22: { type: 'string' },
    python: { type: 'string' },
  },
})

export const options = {
  parts: positionals,
  help: values.help ?? false,
  quick: values.quick ?? false,
  peers: !values['no-peers'],
  scratch: resolve(values.scratch ?? process.env.BENCH_SCRATCH ?? join(tmpdir(), 'evalbound-bench')),
  node22: values.node22 ?? process.env.BENCH_NODE22 ?? process.execPath,
  python: values.python ?? process.env.BENCH_PYTHON ?? 'python3',
}

/** The size of an input: as given, or a fiftieth of it under `--quick`. */
export function sized(full: number): number {
  return options.quick ? Math.max(Math.min(full, 15), Math.round(full / 50)) : full
}
