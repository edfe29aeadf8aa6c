import { createRequire } from 'node:module'
import { join } from 'node:path'

let root: string | undefined

/** A path inside this package, whether the caller runs from source or from a bundle. */
export function packagePath(path: string): string {
  root ??= join(createRequire(import.meta.url).resolve('evalbound/package.json'), '..')
  return join(root, path)
}
