import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf } from '../../src/core/errors.js'
import { options } from '../options.js'
import { type Command, launch } from './launch.js'
import { type TreeUsage, watchTree } from './tree.js'

export interface Job extends Command {
  /** Runs untimed before each run, so that none profits from the one before. */
  prepare?(): void
  /** Throws unless the run did all of its work. A crash must never count as a fast time. */
  check(output: string): void
  /** 0 by default. */
  exitCode?: number
}

export interface Usage extends TreeUsage {
  wallSeconds: number
}

export async function runJob(label: string, job: Job): Promise<Usage> {
  job.prepare?.()
  const startedAt = performance.now()
  const child = await launch(job)
  const endWatch = watchTree(child.pid)
  const code = await child.exited
  const usage = { wallSeconds: (performance.now() - startedAt) / 1000, ...endWatch() }
  console.error(`  ${label}: ${usage.wallSeconds.toFixed(2)} s`)

  try {
    if (code === null) throw new Error(`unfinished after ${Math.round(usage.wallSeconds)} s`)
    expectEqual('exit code', code, job.exitCode ?? 0)
    job.check(child.output())
  } catch (error) {
    throw new Error(`${messageOf(error)} (output in ${saveLog(label, child.output())})`)
  }
  return usage
}

export function expectEqual(what: string, actual: unknown, expected: unknown): void {
  if (actual !== expected) throw new Error(`${what}: expected ${expected}, got ${actual}`)
}

export function expectOutput(output: string, pattern: RegExp): void {
  if (!pattern.test(output)) throw new Error(`the output lacks ${pattern}`)
}

export function saveLog(label: string, output: string): string {
  const dir = join(options.scratch, 'logs')
  const file = join(dir, `${label.replace(/\W+/g, '-')}.log`)
  mkdirSync(dir, { recursive: true })
  writeFileSync(file, output)
  return file
}
