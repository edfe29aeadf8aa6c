import { existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { performance } from 'node:perf_hooks'
import { RunHalted } from '../core/errors.js'
import { writeFileAtomic } from '../core/files.js'
import { currentScope } from './scope.js'

/** Why no further model call may start. It lives in a file, so that every worker and the reporter see it. */
export interface Halt {
  cause: 'setup' | 'spending_cap'
  message: string
}

const RECHECK_MS = 50
let lastLook: { runDir: string; at: number; halt: Halt | undefined } | undefined

const haltFile = (runDir: string): string => join(runDir, 'halt.json')

/** The first halt of a run stands. */
export function haltRun(runDir: string, halt: Halt): void {
  if (!readHalt(runDir)) writeFileAtomic(haltFile(runDir), JSON.stringify(halt))
  lastLook = undefined
}

export function readHalt(runDir: string): Halt | undefined {
  return existsSync(haltFile(runDir)) ? JSON.parse(readFileSync(haltFile(runDir), 'utf8')) : undefined
}

export function clearHalt(runDir: string): void {
  rmSync(haltFile(runDir), { force: true })
}

/** Call before spending money. Does nothing outside a run. */
export function throwIfHalted(runDir: string | undefined = currentScope().run?.runDir): void {
  if (runDir === undefined) return
  const now = performance.now()
  if (lastLook?.runDir !== runDir || now - lastLook.at > RECHECK_MS) {
    lastLook = { runDir, at: now, halt: readHalt(runDir) }
  }
  if (lastLook.halt) throw new RunHalted(lastLook.halt.message)
}
