import type { CaseRecord } from '../core/record.js'
import { asText, clip } from '../core/text.js'
import type { Block } from './blocks.js'

const VALUE_LENGTH = 1000
const CONTEXT_LENGTH = 200

/** What the agent got and gave, for a person who has re-run a single case. */
export function replyBlocks({ id, variant, input, expected, reply, error }: CaseRecord): Block[] {
  const parts: [label: string, value: unknown][] = [
    ['input', input],
    ['expected', expected],
    ['reply', reply?.text],
    ['error', error],
    ...(reply?.toolCalls ?? []).map(({ name, args }): [string, string] => ['tool', `${name} ${asText(args)}`]),
    ...(reply?.contexts ?? []).map((context): [string, string] => ['context', clip(context, CONTEXT_LENGTH)]),
  ]
  const lines = parts
    .filter(([, value]) => value !== undefined)
    .map(([label, value]): Block => ({ kind: 'line', text: `${label.padEnd(9)}${clip(asText(value), VALUE_LENGTH)}` }))
  return [{ kind: 'heading', text: variant ? `${id} (${variant})` : id }, ...lines]
}
