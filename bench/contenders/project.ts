import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { jsonl, plainCases, RAG_CASE } from '../inputs/cases.js'
import { REPO } from '../options.js'
import type { Suite } from './contender.js'
import { homeOf } from './install.js'

type Files = Record<string, string | Uint8Array>

const SUITES = join(REPO, 'bench/suites')

/** A new project inside a contender's install, with its suites and these files. */
export function createProject(contender: string, name: string, files: Files = {}): string {
  const dir = emptyProject(contender, name)
  cpSync(join(SUITES, contender), dir, { recursive: true })
  cpSync(join(SUITES, 'shared'), join(dir, '../shared'), { recursive: true })
  for (const [file, content] of Object.entries(files)) writeFileSync(join(dir, file), content)
  return dir
}

export function emptyProject(contender: string, name: string): string {
  const dir = join(homeOf(contender), 'projects', name)
  rmSync(dir, { recursive: true, force: true })
  mkdirSync(dir, { recursive: true })
  writeFileSync(join(dir, 'package.json'), '{ "private": true, "type": "module" }\n')
  return dir
}

/** Every contender reads the same `cases.jsonl`. */
export function suiteProject(contender: string, suite: Suite, cases: number): string {
  const rows = suite === 'rag' ? [RAG_CASE] : plainCases(cases)
  return createProject(contender, `${suite}-${cases}`, { 'cases.jsonl': jsonl(rows) })
}

export function remove(dir: string, ...paths: string[]): void {
  for (const path of paths) rmSync(join(dir, path), { recursive: true, force: true })
}

export function readJson<Value>(dir: string, file: string): Value {
  return JSON.parse(readFileSync(join(dir, file), 'utf8'))
}
