import type { TestProject, TestSpecification, Vitest } from 'vitest/node'
import { unique } from '../core/collections.js'

const SOURCE_FILE = /\.[cm]?[jt]sx?$/

/** All test files of the projects, those that `--exclude` leaves out too. */
export async function suiteFiles({ config }: Vitest, projects: TestProject[]): Promise<string[]> {
  const { cliExclude = [] } = config as { cliExclude?: string[] }
  const globbed = projects.map(async (project) => {
    if (cliExclude.length === 0) return (await project.globTestFiles()).testFiles
    const { include, exclude, dir, root } = project.config
    const configured = exclude.filter((pattern) => !cliExclude.includes(pattern))
    const globber = project as unknown as { globFiles(...args: [string[], string[], string]): Promise<string[]> }
    return globber.globFiles(include, configured, dir || root)
  })
  return unique((await Promise.all(globbed)).flat()).sort()
}

/**
 * `--changed` and `related` follow imports, and would run nothing after an edit to a fixture or a prompt. Which file
 * reads which is known only once it has run, so any change outside source code selects all eval files.
 */
export function selectEvalsOnDataChanges(vitest: Vitest, holdsEvals: (project: TestProject) => boolean): void {
  type Filter = (files: TestSpecification[]) => Promise<TestSpecification[]>
  const { specifications } = vitest as unknown as { specifications: { filterTestsBySource: Filter } }
  const byImports = specifications.filterTestsBySource.bind(specifications)
  specifications.filterTestsBySource = async (files) => {
    const selected = await byImports(files)
    const hasDataChanged = vitest.config.related?.some((path) => !SOURCE_FILE.test(path))
    return hasDataChanged ? unique([...selected, ...files.filter(({ project }) => holdsEvals(project))]) : selected
  }
}
