import { isRecord } from '../core/options.js'
import { asText } from '../core/text.js'

/** The agent answered, but not in a way that can be read as a reply. The message says how to mend that. */
export class UnusableReply extends Error {
  override name = 'UnusableReply'
}

/** The value of the first of these fields that is set. */
export function firstField(record: Record<string, unknown>, names: readonly string[]): unknown {
  return names.map((name) => record[name]).find((value) => value !== undefined && value !== null)
}

/** Where frameworks keep the answer. */
export const TEXT_FIELDS = ['text', 'answer', 'reply', 'output', 'response'] as const

/** A retrieved item's text: a string, or a document as LangChain and its like shape it. */
export function contextText(item: unknown): string {
  return asText((isRecord(item) ? firstField(item, ['pageContent', 'page_content', 'text', 'content']) : item) ?? item)
}

/** A tool call's arguments from their JSON text; `undefined` when that is not an object. */
export function parseArguments(text: string): Record<string, unknown> | undefined {
  try {
    const args: unknown = JSON.parse(text)
    return isRecord(args) ? args : undefined
  } catch {
    return undefined
  }
}
