import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { digest } from '../../core/digest.js'
import { SetupError } from '../../core/errors.js'
import { writeFileAtomic } from '../../core/files.js'

const POLL_MS = 20

const snapshotsDir = (runDir: string): string => join(runDir, 'langfuse')

/** A watch keeps one folder for many runs, and each of them must ask the server anew. */
export function forgetSnapshots(runDir: string): void {
  rmSync(snapshotsDir(runDir), { recursive: true, force: true })
}

/** The first worker to ask calls `read`. The others wait for its JSON value, so that all see the same. */
export function oncePerRun<Value>(runDir: string | undefined, key: unknown, waitMs: number, read: () => Value): Value {
  // A suite that is only collected has no folder, and nothing would remove one.
  if (runDir === undefined || !existsSync(runDir)) return read()
  const file = join(snapshotsDir(runDir), `${digest(key)}.json`)
  const lock = `${file}.lock`
  mkdirSync(snapshotsDir(runDir), { recursive: true })
  const deadline = performance.now() + waitMs
  while (!existsSync(file)) {
    if (takeLock(lock)) {
      try {
        if (!existsSync(file)) writeFileAtomic(file, JSON.stringify(read()))
      } finally {
        rmSync(lock, { force: true })
      }
    } else if (performance.now() > deadline) {
      throw new SetupError('The worker that was reading the Langfuse dataset never finished.')
    } else {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS)
    }
  }
  return JSON.parse(readFileSync(file, 'utf8'))
}

function takeLock(lock: string): boolean {
  try {
    writeFileSync(lock, '', { flag: 'wx' })
    return true
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false
    throw error
  }
}
