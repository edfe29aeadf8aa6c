import { expectOutput, type Job } from '../measure/job.js'
import type { Contender } from './contender.js'
import { homeOf, installOnce, modulePath, npmInstall, packageVersion, pinned } from './install.js'
import { suiteProject } from './project.js'

const home = homeOf('vitest')

export const vitest: Contender = {
  name: 'vitest',
  isPeer: false,
  install: () => installOnce(home, pinned('vitest'), () => npmInstall(home, [pinned('vitest')])),
  version: () => packageVersion(home, 'vitest'),
  job: (suite, cases) => vitestJob(home, suiteProject('vitest', suite, cases), [suite], cases),
  judgeReply: () => '',
}

export function vitestCommand(installedIn: string, ...args: string[]): string[] {
  return [process.execPath, modulePath(installedIn, 'vitest/vitest.mjs'), ...args]
}

export function vitestJob(installedIn: string, dir: string, args: string[], tests: number): Job {
  return {
    dir,
    argv: vitestCommand(installedIn, 'run', ...args),
    check: (output) => expectOutput(output, new RegExp(`Tests +${tests} passed \\(${tests}\\)`)),
  }
}
