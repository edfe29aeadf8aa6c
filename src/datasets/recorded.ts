import type { Agent, Reply } from '../core/agent.js'
import { InputError } from '../core/errors.js'
import { currentScope } from '../scope/scope.js'
import { readDataset } from './dataset.js'
import { quoted } from './values.js'

/** An agent that gives back the replies recorded in a fixture, such as the responses and contexts of a RAGAS file. */
export function recordedAgent(file: string): Agent {
  let replies: Map<string, Partial<Reply> | undefined> | undefined
  return function recorded(_input, { caseId }) {
    const { run } = currentScope()
    const root = run?.projectRoot ?? run?.root ?? process.cwd()
    replies ??= new Map(readDataset(file, root).map((entry) => [entry.id, entry.case.reply]))
    const reply = replies.get(caseId)
    if (!reply) throw new InputError(`${file} records no reply for the case ${quoted(caseId)}.`)
    return reply
  }
}
