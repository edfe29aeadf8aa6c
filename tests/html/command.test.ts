import { chmodSync, existsSync, rmSync } from 'node:fs'
import { beforeAll, expect, test, vi } from 'vitest'
import { evalFile, passing } from '../support/areas.js'
import { createProject } from '../support/project.js'
import { readPage } from './support.js'

const project = createProject({
  'evals/a.eval.ts': evalFile(passing('a', 1, 5, 0.9)),
  'browser.sh': '#!/bin/sh\nprintf %s "$1" > "$(dirname "$0")/opened"\n',
})
const page = project.path('reports/latest/index.html')

beforeAll(async () => {
  expect((await project.vitest()).code).toBe(1)
})

test('a failed run has its page, and `report` makes a lost one again', async () => {
  const written = readPage(project.read('reports/latest/index.html'))
  expect(written.summary).toEqual({ ...project.summary(), headline: 'FAIL: 0 of 1 gated metric passed.' })
  expect(written.records).toEqual(project.records())

  rmSync(page)
  expect(await project.cli(['report', 'reports/latest/summary.json', '--no-open'])).toEqual({
    code: 0,
    output: `${page}\n`,
  })
  expect(project.read('reports/latest/index.html')).toBe(written.html)
})

// Elsewhere, and on a desktop, this would open a real browser.
const hasNoDesktop =
  process.platform === 'linux' && !Object.keys(process.env).some((name) => /DISPLAY|DESKTOP|WSL/.test(name))

test.runIf(hasNoDesktop)(
  '`report` hands the page to the browser, and prints its path with or without one',
  async () => {
    chmodSync(project.path('browser.sh'), 0o755)
    const results = await Promise.all(
      ['browser.sh', 'none'].map((name) => project.cli(['report'], { BROWSER: project.path(name) })),
    )
    for (const result of results) expect(result).toEqual({ code: 0, output: `${page}\n` })
    await vi.waitFor(() => expect(existsSync(project.path('opened')) && project.read('opened')).toBe(page), 10_000)
  },
)

test('`report` names a folder that holds no run', async () => {
  const { code, output } = await project.cli(['report', '--reports-dir', 'elsewhere'])
  expect([code, output]).toEqual([2, expect.stringMatching(/elsewhere.latest holds no saved run/)])
})
