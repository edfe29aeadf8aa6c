import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { RAG_CASE, RAG_STATEMENTS } from '../inputs/cases.js'
import { expectOutput } from '../measure/job.js'
import { options, REPO } from '../options.js'
import { type ChatRequest, promptOf } from '../stub-model.js'
import type { Contender } from './contender.js'
import { homeOf, installOnce } from './install.js'
import { remove, suiteProject } from './project.js'

const name = 'ragas'
const home = homeOf(name)
const python = join(home, 'venv/bin/python')
const REQUIREMENTS = join(REPO, 'checks/ragas/requirements.txt')
const PRINT_VERSION = `import importlib.metadata as m, platform
print(f"{m.version('ragas')}, on Python {platform.python_version()}")`

export const ragas: Contender = {
  name,
  isPeer: true,
  install: () =>
    installOnce(home, readFileSync(REQUIREMENTS, 'utf8'), () => {
      execFileSync(options.python, ['-m', 'venv', join(home, 'venv')])
      execFileSync(python, ['-m', 'pip', 'install', '--quiet', '--requirement', REQUIREMENTS])
    }),
  version: () => execFileSync(python, ['-c', PRINT_VERSION], { encoding: 'utf8' }).trim(),
  job(suite, cases) {
    const dir = suiteProject(name, suite, cases)
    return {
      dir,
      argv: [python, `${suite}.py`],
      env: { RAGAS_DO_NOT_TRACK: 'true' },
      prepare: () => remove(dir, 'experiments'),
      check: (output) => expectOutput(output, new RegExp(`^${cases} scored$`, 'm')),
    }
  },
  judgeReply,
}

/** Its prompts carry the reply's JSON schema, whose property names tell the requests apart. */
function judgeReply(request: ChatRequest): string {
  const asksFor = (property: string): boolean => promptOf(request).includes(`"${property}"`)
  const explained = RAG_STATEMENTS.map((statement) => ({ statement, reason: 'Stated.', verdict: 1 }))
  if (asksFor('TP')) return JSON.stringify({ TP: explained, FP: [], FN: [] })
  if (asksFor('verdict')) return JSON.stringify({ statements: explained })
  if (asksFor('noncommittal')) return JSON.stringify({ question: RAG_CASE.input, noncommittal: 0 })
  if (asksFor('statements')) return JSON.stringify({ statements: RAG_STATEMENTS })
  return JSON.stringify({ value: 'pass', reason: 'It does.' })
}
