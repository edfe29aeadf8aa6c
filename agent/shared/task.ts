import type { BaseChatModel } from '@langchain/core/language_models/chat_models'
import { HumanMessage, SystemMessage } from '@langchain/core/messages'
import { RuleBasedModel } from './rule-based-model.js'

/** One call to a model, text in and text out. */
export interface Task {
  prompt: string
  /** Answers in the model's place when there is none. */
  rule(input: string): string
}

export async function perform(task: Task, input: string, model?: BaseChatModel): Promise<string> {
  const performer = model ?? new RuleBasedModel((messages) => task.rule(messages.at(-1)?.text ?? ''))
  const reply = await performer.invoke([new SystemMessage(task.prompt), new HumanMessage(input)])
  return reply.text
}
