import { type Agent, selfPacingAgents } from '../core/agent.js'
import { COUNT, FUNCTION, isString, type OptionRule } from '../core/options.js'
import { offTheClock } from '../scope/timer.js'

/** The options that both adapters take. */
export const ADAPTER_OPTIONS: Record<string, OptionRule> = {
  name: ['a string', isString],
  request: FUNCTION,
  response: FUNCTION,
  concurrency: COUNT,
}

/** A named agent whose code loads at the first call. Loading counts towards no case's latency or timeout. */
export function lazyAgent<Input>(name: string, load: () => Promise<Agent<Input>>): Agent<Input> {
  let loading: Promise<Agent<Input>> | undefined
  const agent: Agent<Input> = async (input, context) => {
    loading ??= load()
    return (await offTheClock(loading))(input, context)
  }
  selfPacingAgents.add(agent)
  return Object.defineProperty(agent, 'name', { value: name })
}
