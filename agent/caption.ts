import type { BaseChatModel } from '@langchain/core/language_models/chat_models'
import { perform, type Task } from './shared/task.js'
import { sentences, words } from './shared/text.js'

const MAX_WORDS = 10

export const shortenToCaption: Task = {
  prompt: `Write a caption for this product photo, in the language of its description and in at most ${MAX_WORDS} words.
Name the product and what sets it apart. Reply with the caption only.`,

  /** Keeps whole clauses while they fit, and the first one always. */
  rule(description: string): string {
    const clauses = sentences(description)[0]?.split(/,\s|\s(?=(?:with|on|in|against|beside|с|на|в)\s)/) ?? []
    while (clauses.length > 1 && words(clauses.join(' ')).length > MAX_WORDS) clauses.pop()
    return clauses.join(' ')
  },
}

export function writeCaption(description: string, model?: BaseChatModel): Promise<string> {
  return perform(shortenToCaption, description, model)
}
