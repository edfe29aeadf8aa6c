import type { Reply } from '../core/agent.js'
import { describeValue, isRecord, isString, type OptionRule } from '../core/options.js'
import { redact } from '../requests/secrets.js'

const listOf =
  (accepts: (item: unknown) => boolean) =>
  (value: unknown): boolean =>
    Array.isArray(value) && value.every(accepts)

const FIELDS: Record<keyof Reply, OptionRule> = {
  text: ['a string', isString],
  contexts: ['a list of strings', listOf(isString)],
  toolCalls: ['a list of { name, args }', listOf((call) => isRecord(call) && isString(call.name))],
  clarifications: ['a list of { question }', listOf((item) => isRecord(item) && isString(item.question))],
  verdict: ['a string', isString],
}

/** What the agent returned, as a `Reply` of plain JSON with no credentials in it. Throws when it is no reply. */
export function toReply(returned: unknown): Reply {
  if (typeof returned === 'string') return { text: redact(returned) }
  if (!isRecord(returned)) throw new Error(`the agent returned ${describeValue(returned)}, not a string or a reply`)

  const reply: Record<string, unknown> = JSON.parse(redact(JSON.stringify(returned)))
  const keys = Object.keys(reply)
  if (!keys.some((key) => Object.hasOwn(FIELDS, key))) {
    throw new Error(`the agent returned { ${keys.join(', ')} }, but a reply has ${Object.keys(FIELDS).join(', ')}`)
  }
  for (const [field, [description, accepts]] of Object.entries(FIELDS)) {
    if (reply[field] === null) delete reply[field]
    else if (field in reply && !accepts(reply[field])) throw new Error(`the reply's ${field} must be ${description}`)
  }
  return { text: '', ...reply }
}
