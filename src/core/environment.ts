import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseEnv } from 'node:util'

export type Environment = Record<string, string | undefined>

/** A spending cap in `.env` must hold. The file is read, not loaded, so that its keys reach no other test project. */
export function readEnvironment(root: string): Environment {
  const file = join(root, '.env')
  return { ...(existsSync(file) && parseEnv(readFileSync(file, 'utf8').trimStart())), ...process.env }
}
