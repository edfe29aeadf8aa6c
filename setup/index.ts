import { type Agent, langchainAgent } from 'evalbound'
import { createConsultant } from '../agent/consultant/index.js'
import { model, name } from './model.js'

export { judge } from './judge.js'

export const agent: Agent<string> = langchainAgent(createConsultant(model), {
  name,
  contextTools: ['search_articles'],
  request: (input: string, { history }) => ({ messages: [...history, { role: 'user', content: input }] }),
})

/** The consultant reads these from disk, where Vitest cannot see it. */
export const watch = ['agent/consultant/prompt.md', 'agent/consultant/kb']
