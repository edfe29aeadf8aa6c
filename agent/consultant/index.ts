import { readFileSync } from 'node:fs'
import type { BaseChatModel } from '@langchain/core/language_models/chat_models'
import { type BaseMessageLike, SystemMessage, type ToolCall, ToolMessage } from '@langchain/core/messages'
import { type Runnable, type RunnableConfig, RunnableLambda } from '@langchain/core/runnables'
import { RuleBasedModel } from '../shared/rule-based-model.js'
import { consult } from './rules/index.js'
import { tools } from './tools.js'

const PROMPT = new SystemMessage(readFileSync(new URL('prompt.md', import.meta.url), 'utf8'))
const MAX_TURNS = 5

interface Conversation {
  messages: BaseMessageLike[]
}

/** A tool-calling loop that takes and returns `{ messages }`, as a LangGraph agent does. */
export function createConsultant(model: BaseChatModel = new RuleBasedModel(consult)): Runnable<Conversation> {
  if (!model.bindTools) throw new Error('The consultant needs a model that can call tools')
  const modelWithTools = model.bindTools(tools)

  return RunnableLambda.from(async (conversation: Conversation, config): Promise<Conversation> => {
    const messages = [...conversation.messages]
    for (let turn = 0; turn < MAX_TURNS; turn++) {
      const reply = await modelWithTools.invoke([PROMPT, ...messages], config)
      messages.push(reply)
      if (!reply.tool_calls?.length) return { messages }
      messages.push(...(await Promise.all(reply.tool_calls.map((call) => runTool(call, config)))))
    }
    throw new Error(`No answer after ${MAX_TURNS} turns of tool calls`)
  })
}

/** A bad call goes back to the model as an error, so that it can try again. */
async function runTool(call: ToolCall, config: RunnableConfig): Promise<ToolMessage> {
  try {
    const tool = tools.find(({ name }) => name === call.name)
    if (!tool) throw new Error(`There is no tool named ${call.name}`)
    return await tool.invoke({ ...call, type: 'tool_call' }, config)
  } catch (error) {
    return new ToolMessage({ content: String(error), tool_call_id: call.id ?? '', status: 'error' })
  }
}
