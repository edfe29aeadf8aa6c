import { expectOutput } from '../measure/job.js'
import type { Contender } from './contender.js'
import { homeOf, installOnce, modulePath, npm, npmInstall, packageVersion, pinned } from './install.js'
import { remove, suiteProject } from './project.js'

const name = 'evalite'
const home = homeOf(name)

export const evalite: Contender = {
  name,
  isPeer: true,
  install() {
    const packages = ['evalite@0.19.0', pinned('vitest')]
    // Its database is a native module, built for one version of Node.
    installOnce(home, [...packages, process.version].join(' '), () => {
      npmInstall(home, packages)
      npm(home, ['rebuild', 'better-sqlite3'])
    })
  },
  version: () => packageVersion(home, name),
  job(suite, cases) {
    const dir = suiteProject(name, suite, cases)
    return {
      dir,
      argv: [process.execPath, modulePath(home, 'evalite/dist/bin.js'), 'run', suite],
      prepare: () => remove(dir, 'node_modules/.evalite'),
      check(output) {
        expectOutput(output, /Score +100%/)
        expectOutput(output, new RegExp(`Evals +${cases}\\b`))
      },
    }
  },
  judgeReply: () => '{"score": 1}',
}
