import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { options, REPO } from '../options.js'

export const homeOf = (contender: string): string => join(options.scratch, contender)
export const modulePath = (home: string, path: string): string => join(home, 'node_modules', path)

export function packageVersion(home: string, name: string): string {
  return JSON.parse(readFileSync(modulePath(home, `${name}/package.json`), 'utf8')).version
}

/** A package at the version that this repository is tested with. */
export const pinned = (name: string): string => `${name}@${packageVersion(REPO, name)}`

/** Installs into an emptied `home`, unless that already holds a finished install of the same `recipe`. */
export function installOnce(home: string, recipe: string, install: () => void): void {
  const stamp = join(home, 'installed.txt')
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === recipe) return
  console.error(`Installing in ${home}`)
  rmSync(home, { recursive: true, force: true })
  mkdirSync(home, { recursive: true })
  install()
  writeFileSync(stamp, recipe)
}

/** The network is on here, so the packages' install scripts stay off. */
export function npmInstall(home: string, packages: string[], node = process.execPath): void {
  const manifest = join(home, 'package.json')
  if (!existsSync(manifest)) writeFileSync(manifest, '{ "private": true, "type": "module" }\n')
  npm(home, ['install', '--ignore-scripts', '--no-package-lock', '--no-audit', '--no-fund', ...packages], node)
}

export function npm(dir: string, args: string[], node = process.execPath): void {
  const env = { ...process.env, PATH: `${dirname(node)}${delimiter}${process.env.PATH}` }
  execFileSync('npm', [...args, '--prefix', dir, '--loglevel', 'error'], { cwd: dir, env, stdio: ['ignore', 2, 2] })
}
