import {
  chmodSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { threadId } from 'node:worker_threads'

const CHUNK_BYTES = 1 << 20
const NEWLINE = 0x0a

/** A reader sees the old content or the new, even when the writer is killed. Creates missing folders. */
export function writeFileAtomic(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true })
  const draft = `${path}.${process.pid}-${threadId}.tmp`
  writeFileSync(draft, content)
  const mode = statSync(path, { throwIfNoEntry: false })?.mode
  if (mode !== undefined) chmodSync(draft, mode)
  renameSync(draft, path)
}

/** The paths in a folder, sorted by name. None when the folder is missing. */
export function filesIn(dir: string): string[] {
  const names = existsSync(dir) ? readdirSync(dir).sort() : []
  return names.map((name) => join(dir, name))
}

export function* readChunks(path: string): Generator<Buffer> {
  const file = openSync(path, 'r')
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES)
      const length = readSync(file, chunk)
      if (length === 0) return
      yield chunk.subarray(0, length)
    }
  } finally {
    closeSync(file)
  }
}

/** A file too large to hold, in batches of whole lines. A last line with no newline was cut off by a kill, and is left out. */
export function* readLineBatches(path: string): Generator<Buffer> {
  let begun: Buffer[] = []
  for (const chunk of readChunks(path)) {
    const end = chunk.lastIndexOf(NEWLINE) + 1
    if (end > 0) {
      yield Buffer.concat([...begun, chunk.subarray(0, end)])
      begun = []
    }
    begun.push(chunk.subarray(end))
  }
}

export function* readLines(path: string): Generator<string> {
  for (const batch of readLineBatches(path)) yield* batch.subarray(0, -1).toString().split('\n')
}
