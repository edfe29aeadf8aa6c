import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'

export type Environment = Record<string, string | undefined>

/** A spending cap in `.env` must hold. The file is read, not loaded, so that its keys reach no other test project. */
export function readEnvironment(root: string): Environment {
  const file = join(root, '.env')
  if (!existsSync(file)) return process.env
  const { parse } = createRequire(import.meta.url)('dotenv') as typeof import('dotenv')
  return { ...parse(readFileSync(file)), ...process.env }
}

/** Loads the working folder's `.env`, if there is one, into `process.env`. Variables that are already set win. */
export function loadEnv(): void {
  Object.assign(process.env, readEnvironment('.'))
}
