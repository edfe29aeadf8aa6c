import type { Contender } from './contender.js'
import { homeOf, installOnce, npmInstall, packageVersion, pinned } from './install.js'
import { suiteProject } from './project.js'
import { vitestJob } from './vitest.js'

const name = 'vitest-evals'
const home = homeOf(name)

export const vitestEvals: Contender = {
  name,
  isPeer: true,
  install() {
    const packages = ['vitest-evals@0.16.1', pinned('vitest')]
    installOnce(home, packages.join(' '), () => npmInstall(home, packages))
  },
  version: () => packageVersion(home, name),
  job: (suite, cases) =>
    vitestJob(home, suiteProject(name, suite, cases), [suite, '--reporter=vitest-evals/reporter'], cases),
  judgeReply: () => '{"score": 1}',
}
