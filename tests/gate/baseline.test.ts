import { expect, test } from 'vitest'
import { evalFile, metricOf, passing } from '../support/areas.js'
import { createProject } from '../support/project.js'

test('a regression from the baseline fails a build that its threshold would pass, and a damaged baseline is a fault', async () => {
  const suite = (small, large) => evalFile(passing('small', small, 15, 0.3), passing('large', large, 100, 0.5))
  const project = createProject({ 'evals/a.eval.ts': suite(12, 95) })
  expect((await project.vitest()).code).toBe(0)
  expect(metricOf(project.summary(), 'small').change).toBeUndefined()
  expect((await project.cli(['baseline'])).code).toBe(0)

  project.write('evals/a.eval.ts', suite(13, 83))
  const { code, output } = await project.vitest()
  expect(code).toBe(1)
  expect(metricOf(project.summary(), 'small').change.verdict).toBe('noise')
  expect(metricOf(project.summary(), 'large')).toMatchObject({ verdict: 'pass', change: { verdict: 'regressed' } })
  expect(output).toContain('large: ok regressed from the baseline, 0.95 to 0.83')

  project.write('evals/a.eval.ts', evalFile(passing('large', 83, 100, 0.5, 'repeats: 2')))
  expect((await project.vitest()).output).toContain('passed, with large not compared with the baseline.')
  expect(await project.vitest([], { CI: '1' })).toMatchObject({
    code: 1,
    output: expect.stringContaining('large: cannot be checked for regressions, because repeats changed from 1 to 2'),
  })

  project.write('reports/baseline.json', '{')
  expect(await project.vitest()).toMatchObject({ code: 1, output: expect.stringContaining('not a usable baseline') })
})
