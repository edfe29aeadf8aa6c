import { type SpawnSyncReturns, spawnSync } from 'node:child_process'
import { packagePath } from './package-path.js'

const MAX_OUTPUT_BYTES = 400 * 1024 * 1024

/** The scripts that run in a process of their own: the name of each bundle, and its source. */
export const SCRIPTS = {
  xlsx: 'src/datasets/formats/xlsx-process.ts',
  langfuse: 'src/langfuse/job-process.ts',
}

/** Runs a script and waits for it: the way to do asynchronous work while Vitest collects tests, which is synchronous. */
export function runScript(
  name: keyof typeof SCRIPTS,
  input: string | Uint8Array,
  timeoutMs?: number,
): SpawnSyncReturns<string> {
  return spawnSync(process.execPath, [packagePath(`dist/${name}.js`)], {
    input,
    encoding: 'utf8',
    maxBuffer: MAX_OUTPUT_BYTES,
    timeout: timeoutMs,
  })
}
