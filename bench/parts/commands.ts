import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { cliCommand, evalbound, lineCount } from '../contenders/evalbound.js'
import { emptyProject, remove } from '../contenders/project.js'
import { jsonl, list, plainCases } from '../inputs/cases.js'
import { CHAT_EXPORTS, STAFF } from '../inputs/chats.js'
import { writer } from '../inputs/text.js'
import { expectEqual, expectOutput, type Job } from '../measure/job.js'
import { type Feature, featurePart, NODE_START } from './features.js'
import { EARLIER_RUN, RUN_SIZES, savedRun } from './reports.js'

function command(dir: string, line: string, printed: RegExp): Job {
  const check = (output: string): void => expectOutput(output.replace(/(?<=\d),(?=\d{3})/g, ''), printed)
  return { dir, argv: cliCommand(...line.split(' ')), check }
}

const count = (size: number): RegExp => new RegExp(`\\b${size}\\b`)

function withoutInput(line: string, printed: RegExp): Feature {
  const project = (): string => emptyProject(evalbound.name, 'empty')
  return { name: line, unit: '', sizes: [1], job: () => ({ ...command(project(), line, printed), prepare: project }) }
}

function onSavedRun(name: string, job: (dir: string, cases: number) => Job): Feature {
  return { name, unit: 'cases', sizes: RUN_SIZES, job: async (cases) => job((await savedRun(cases)).dir, cases) }
}

function mine([file, chat]: [string, (messages: number) => string]): Feature {
  const job = (messages: number): Job => {
    const dir = emptyProject(evalbound.name, `mine-${file}-${messages}`)
    const drafts = join(dir, 'fixtures/drafts.jsonl')
    writeFileSync(join(dir, file), chat(messages))
    const read = command(dir, 'mine', count(messages))
    return {
      dir,
      argv: [...read.argv, file, '--model', 'offline', '--staff', STAFF],
      prepare: () => remove(dir, 'fixtures', 'reports'),
      check(output) {
        read.check(output)
        expectEqual('drafts written', existsSync(drafts) && lineCount(drafts) > 0, true)
      },
    }
  }
  return { name: `mine ${file}`, unit: 'messages', sizes: [100, 50_000], job }
}

function reviewJob(drafts: number): Job {
  const { dir } = evalbound.job('instant', 1)
  const rows = plainCases(drafts + 1).map((row) => ({ ...row, area: 'instant' }))
  return {
    ...command(dir, 'review drafts.jsonl --accept-all --into cases.jsonl', /accepted/i),
    prepare() {
      writeFileSync(join(dir, 'cases.jsonl'), jsonl(rows.slice(0, 1)))
      writeFileSync(join(dir, 'drafts.jsonl'), jsonl(rows.slice(1).map((row) => ({ ...row, draft: true }))))
    },
    check: () => expectEqual('cases in the fixture', lineCount(join(dir, 'cases.jsonl')), rows.length),
  }
}

function calibrateJob(size: number): Job {
  const dir = emptyProject(evalbound.name, `calibrate-${size}`)
  const rows = list(size, (index) => {
    const { statement } = writer(index)
    const [contexts, label] = [list(10, statement), index % 2 === 0]
    return { contexts, answer: label ? contexts[3] : statement(), label }
  })
  writeFileSync(join(dir, 'labels.jsonl'), jsonl(rows))
  return command(dir, 'calibrate labels.jsonl --judge offline', count(size))
}

export const commands = featurePart('commands', 'Commands (check starts Vitest)', NODE_START, [
  withoutInput('--help', /Usage/),
  withoutInput('init', /created +evals/),
  withoutInput('plan --quality 0.9 --threshold 0.85', /\d+ cases/),
  onSavedRun('plan', (dir, cases) => command(dir, 'plan', count(cases))),
  onSavedRun('baseline', (dir, cases) => command(dir, 'baseline', count(cases))),
  onSavedRun('report --no-open', (dir) => command(dir, 'report --no-open', /index\.html/)),
  onSavedRun('compare', (dir, cases) => command(dir, `compare ${EARLIER_RUN} reports/latest`, count(cases))),
  onSavedRun('check', (dir, cases) => command(dir, 'check', count(cases))),
  ...Object.entries(CHAT_EXPORTS).map(mine),
  { name: 'review --accept-all', unit: 'drafts', sizes: [15, 5000], job: reviewJob },
  { name: 'calibrate', unit: 'rows', sizes: [15, 5000], job: calibrateJob },
])
