import { type SpawnSyncReturns, spawnSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { extname } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'

const MAX_OUTPUT_BYTES = 400 * 1024 * 1024

/**
 * Runs one of the package's scripts in a process and waits for it: the way to do asynchronous work while Vitest
 * collects tests, which is synchronous. `script` has no extension.
 */
export function runScript(script: URL, input: string | Uint8Array, timeoutMs?: number): SpawnSyncReturns<string> {
  const extension = extname(import.meta.url)
  // Only this repository's own tests run the source unbuilt.
  const loader =
    extension === '.ts' ? ['--import', pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href] : []
  return spawnSync(process.execPath, [...loader, fileURLToPath(script) + extension], {
    input,
    encoding: 'utf8',
    maxBuffer: MAX_OUTPUT_BYTES,
    timeout: timeoutMs,
  })
}
