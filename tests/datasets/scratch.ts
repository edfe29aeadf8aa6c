import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterAll } from 'vitest'
import { loadCases } from '../../src/datasets/load.js'

const parent = mkdtempSync(join(tmpdir(), 'evalbound-datasets-'))
afterAll(() => rmSync(parent, { recursive: true, force: true }))

export function scratch(files = {}) {
  const root = mkdtempSync(join(parent, 'p'))
  const write = (file, content) => {
    mkdirSync(dirname(join(root, file)), { recursive: true })
    writeFileSync(join(root, file), content)
  }
  for (const [file, content] of Object.entries(files)) write(file, content)
  const load = (file, area = 'rag') => loadCases(file, { root, area })
  return { root, write, load, read: (file) => readFileSync(join(root, file), 'utf8') }
}

export const load = (file, content, area = 'rag') => scratch({ [file]: content }).load(file, area)
export const bare = ({ cases }) => cases.map(({ origin: _origin, fingerprint: _fingerprint, ...rest }) => rest)
