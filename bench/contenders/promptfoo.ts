import { execFileSync } from 'node:child_process'
import { RAG_CASE, RAG_STATEMENTS } from '../inputs/cases.js'
import { expectOutput } from '../measure/job.js'
import { options } from '../options.js'
import { type ChatRequest, promptOf } from '../stub-model.js'
import type { Contender } from './contender.js'
import { homeOf, installOnce, modulePath, npmInstall, packageVersion } from './install.js'
import { remove, suiteProject } from './project.js'

const name = 'promptfoo'
const home = homeOf(name)
const PACKAGE = 'promptfoo@0.126.0'

const nodeVersion = (): string => execFileSync(options.node22, ['--version'], { encoding: 'utf8' }).trim()

export const promptfoo: Contender = {
  name,
  isPeer: true,
  install() {
    if (Number.parseInt(nodeVersion().slice(1), 10) < 22) throw new Error('it needs Node 22 or later: pass --node22')
    installOnce(home, PACKAGE, () => npmInstall(home, [PACKAGE], options.node22))
  },
  version: () => `${packageVersion(home, name)}, on Node ${nodeVersion()}`,
  job(suite, cases) {
    const dir = suiteProject(name, suite, cases)
    return {
      dir,
      argv: [options.node22, modulePath(home, '.bin/promptfoo'), 'eval', '--config', `${suite}.yaml`],
      env: { PROMPTFOO_DISABLE_TELEMETRY: '1', PROMPTFOO_DISABLE_UPDATE: '1', PROMPTFOO_DISABLE_SHARING: '1' },
      // Its database stays, as a user's does: creating it is a cost of the first run only.
      prepare: () => remove(dir, '.promptfoo/cache'),
      check: (output) => expectOutput(output.replaceAll(',', ''), new RegExp(`\\b${cases} passed`)),
    }
  },
  judgeReply,
}

function judgeReply(request: ChatRequest): string {
  const prompt = promptOf(request)
  if (/rubric/i.test(prompt)) return '{"reason": "It does.", "pass": true, "score": 1}'
  if (/"category"/.test(prompt)) return '{"category": "C", "reason": "The same facts."}'
  if (/final verdict/i.test(prompt)) {
    return `Final verdict for each statement in order: ${RAG_STATEMENTS.map(() => 'Yes.').join(' ')}`
  }
  return /statements/i.test(prompt) ? RAG_STATEMENTS.join('\n') : RAG_CASE.input
}
