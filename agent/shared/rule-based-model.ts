import { BaseChatModel } from '@langchain/core/language_models/chat_models'
import { AIMessage, type BaseMessage, type ToolCall } from '@langchain/core/messages'
import type { ChatResult } from '@langchain/core/outputs'

/** Decides the next turn from the messages alone: a text, or the tools to call. */
export type Rules = (messages: BaseMessage[]) => string | ToolCall[]

/** Stands in for a language model, so that the sample runs with no key and no network. */
export class RuleBasedModel extends BaseChatModel {
  readonly #rules: Rules

  constructor(rules: Rules) {
    super({})
    this.#rules = rules
  }

  _llmType(): string {
    return 'rule-based'
  }

  /** The rules name the tools that they call, so there is nothing to bind. */
  override bindTools(): this {
    return this
  }

  async _generate(messages: BaseMessage[]): Promise<ChatResult> {
    const turn = this.#rules(messages)
    const message = new AIMessage({
      content: typeof turn === 'string' ? turn : '',
      tool_calls: typeof turn === 'string' ? [] : turn.map((call) => ({ ...call, id: crypto.randomUUID() })),
      response_metadata: { model_name: this._llmType() },
    })
    return { generations: [{ text: message.text, message }] }
  }
}
