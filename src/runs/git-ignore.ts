import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { writeFileAtomic } from '../core/files.js'

const IGNORED = ['.cache/', '.running/', 'last-complete/', 'latest/', 'replies/']

/** Replies and judge caches hold customers' words: only the baseline is meant for git. */
export function keepRunsOutOfGit(reportsDir: string): void {
  const file = join(reportsDir, '.gitignore')
  const text = existsSync(file) ? readFileSync(file, 'utf8') : ''
  const missing = IGNORED.filter((line) => !text.split(/\r?\n/).includes(line))
  if (missing.length > 0) writeFileAtomic(file, `${[text.trimEnd(), ...missing].join('\n').trimStart()}\n`)
}
