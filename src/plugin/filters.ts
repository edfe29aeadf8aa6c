import { dirname, resolve } from 'node:path'
import type { TestProjectInlineConfiguration } from 'vitest/config'
import type { TestProject, TestSpecification, Vitest } from 'vitest/node'
import { unique } from '../core/collections.js'
import { EVAL_FILE_NAME, looksLikeEvalFile } from './read-tasks.js'

const SOURCE_FILE = /\.[cm]?[jt]sx?$/

/** All test files of the projects, those that `--exclude` leaves out too. */
export async function suiteFiles({ config }: Vitest, projects: TestProject[]): Promise<string[]> {
  const { cliExclude = [] } = config as { cliExclude?: string[] }
  const globbed = projects.map(async (project) => {
    if (cliExclude.length === 0) return (await project.globTestFiles()).testFiles
    const { include, exclude, dir, root } = project.config
    const configured = exclude.filter((pattern) => !cliExclude.includes(pattern))
    return glob(project, include, configured, dir || root)
  })
  return unique((await Promise.all(globbed)).flat()).sort()
}

/** The eval files that `--project` left out. Vitest does not load those projects, so their definitions must tell. */
export async function filesOfOtherProjects(vitest: Vitest, suitePaths: string[]): Promise<string[]> {
  const { project: filter, projects: definitions = [], root, include, exclude } = vitest.config
  if (filter.length === 0) return []
  const rootProject = vitest.getRootProject()
  const hasRootPlugin = vitest.vite.config.plugins.some(({ name }) => name === 'evalbound')
  const globbed = definitions.map(async (definition, index) => {
    if (typeof definition === 'string') {
      if (definition.startsWith('!')) return []
      const folder = SOURCE_FILE.test(definition) ? dirname(definition) : definition
      const excluded = definitions.flatMap((other) =>
        typeof other === 'string' && other[0] === '!' ? other.slice(1) : [],
      )
      const paths = await glob(rootProject, [`${folder}/**/*.eval.*`], [...exclude, ...excluded], root)
      return paths.filter((path) => !suitePaths.includes(path))
    }
    if (typeof definition === 'function') return []
    const { test = {}, plugins, extends: base, root: ownRoot } = (await definition) as TestProjectInlineConfiguration
    const name = (typeof test.name === 'object' ? test.name.label : test.name) ?? String(index)
    // Vitest 5 extends the root config unless told not to.
    const mayHavePlugin = plugins?.length || typeof base === 'string' || ((base ?? true) && hasRootPlugin)
    if (!mayHavePlugin || vitest.projects.some((project) => project.name === name)) return []
    const dir = resolve(root, test.root ?? ownRoot ?? '', test.dir ?? '')
    return glob(rootProject, test.include ?? include, test.exclude ?? exclude, dir)
  })
  return (await Promise.all(globbed)).flat().filter((path) => EVAL_FILE_NAME.test(path))
}

function glob(project: TestProject, include: string[], exclude: string[], dir: string): Promise<string[]> {
  const globber = project as unknown as { globFiles(...args: [string[], string[], string]): Promise<string[]> }
  return globber.globFiles(include, exclude, dir)
}

/**
 * `--changed` and `related` follow imports, and would run nothing after an edit to a fixture, a prompt or the server
 * behind a URL. So all eval files are selected unless each change is to a test, or to code that an eval file imports.
 */
export function selectEvalsOnUnseenChanges(vitest: Vitest, holdsEvals: (project: TestProject) => boolean): void {
  type Filter = (files: TestSpecification[]) => Promise<TestSpecification[]>
  const { config, specifications } = vitest as unknown as Pick<Vitest, 'config'> & {
    specifications: { filterTestsBySource: Filter }
  }
  const byImports = specifications.filterTestsBySource.bind(specifications)

  async function hasUnimported(paths: string[], evals: TestSpecification[]): Promise<boolean> {
    const { related } = config
    const countImporters = async (changed: string[]): Promise<number> => {
      config.related = changed
      return (await byImports(evals)).length
    }
    try {
      // Vitest 5 also selects the files that failed last time.
      const selectedAnyway = await countImporters([])
      for (const path of paths) if ((await countImporters([path])) === selectedAnyway) return true
      return false
    } finally {
      config.related = related
    }
  }

  specifications.filterTestsBySource = async (files) => {
    const selected = await byImports(files)
    const evals = files.filter(({ project, moduleId }) => holdsEvals(project) && looksLikeEvalFile(moduleId))
    const changed = config.related?.filter((path) => !files.some(({ moduleId }) => moduleId === path)) ?? []
    if (changed.length === 0) return selected
    const isUnseen = changed.some((path) => !SOURCE_FILE.test(path)) || (await hasUnimported(changed, evals))
    return isUnseen ? unique([...selected, ...files.filter(({ project }) => holdsEvals(project))]) : selected
  }
}
