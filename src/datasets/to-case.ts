import type { Reply } from '../core/agent.js'
import type { EvalCase, Turn } from '../core/case.js'
import { InputError } from '../core/errors.js'
import { isRecord } from '../core/options.js'
import { splitNames } from './cells/cell.js'
import { caseFields } from './fields.js'
import { type Fields, isBlank, isTooDeep, parseFlag, quoted, TOO_DEEP } from './values.js'

const ROLES = new Map<string, Turn['role']>([
  ['user', 'user'],
  ['human', 'user'],
  ['assistant', 'assistant'],
  ['ai', 'assistant'],
  ['system', 'system'],
])

export type CheckedCase = EvalCase & { draft?: true }

/** Checks one row. Written without a schema library because it runs for every row in every worker. */
export function toCase(row: Fields): CheckedCase {
  const { id, input, expected, area, group, tags, history, reply, draft } = caseFields(row)
  if (input === null) throw new InputError('"input" has no value.')
  if (input === undefined) {
    throw new InputError(`the row has no "input". Its fields: ${Object.keys(row).map(quoted).join(', ') || 'none'}.`)
  }
  if (isTooDeep(input) || isTooDeep(expected)) throw new InputError(TOO_DEEP)
  const checked: CheckedCase = { input }
  if (!isBlank(id)) checked.id = toLabel(id, 'id')
  if (expected !== undefined) checked.expected = withOneReference(expected)
  if (!isBlank(area)) checked.area = toLabel(area, 'area')
  if (!isBlank(group)) checked.group = toLabel(group, 'group')
  if (!isBlank(tags)) checked.tags = toTags(tags)
  if (!isBlank(history)) checked.history = toHistory(history)
  if (reply !== undefined && reply !== null) checked.reply = toReply(reply)
  if (!isBlank(draft) && isDraftMark(draft)) checked.draft = true
  return checked
}

function toLabel(value: unknown, field: string): string {
  if (typeof value === 'string') return value.trim()
  if (typeof value !== 'number') throw new InputError(`"${field}" must be text or a number, not ${quoted(value)}.`)
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    throw new InputError(`"${field}" is too long for a number and has lost digits. Put it in quotes.`)
  }
  return String(value)
}

/** Early RAGAS versions wrap the reference in a list (`ground_truths`). */
function withOneReference(expected: unknown): unknown {
  if (!isRecord(expected) || !Array.isArray(expected.reference) || expected.reference.length !== 1) return expected
  return { ...expected, reference: expected.reference[0] }
}

function toTags(tags: unknown): string[] {
  const items = typeof tags === 'string' ? splitNames(tags) : Array.isArray(tags) ? tags : [tags]
  return items.filter((tag) => !isBlank(tag)).map((tag) => toLabel(tag, 'tags'))
}

function toHistory(history: unknown): Turn[] {
  const refuse = (value: unknown): never => {
    throw new InputError(
      `"history" must be a list of { role, content } with the role user, assistant or system, not ${quoted(value)}.`,
    )
  }
  if (!Array.isArray(history)) return refuse(history)
  return history.map((turn: unknown) => {
    if (!isRecord(turn) || typeof turn.content !== 'string') return refuse(turn)
    return { role: ROLES.get(String(turn.role).trim().toLowerCase()) ?? refuse(turn), content: turn.content }
  })
}

function toReply(reply: unknown): Partial<Reply> {
  if (!isRecord(reply)) return toReply({ text: reply })
  const { text, contexts } = reply
  const checked: Partial<Reply> = { ...reply }
  if (typeof text === 'object' && text !== null) checked.text = JSON.stringify(text)
  else if (text !== undefined) checked.text = String(text ?? '')
  if (typeof contexts === 'string') checked.contexts = [contexts]
  else if (contexts !== undefined && !(Array.isArray(contexts) && contexts.every((item) => typeof item === 'string'))) {
    throw new InputError(`the recorded contexts must be a list of texts, not ${quoted(contexts)}.`)
  }
  return checked
}

function isDraftMark(draft: unknown): boolean {
  const isDraft = parseFlag(String(draft).trim())
  if (isDraft !== undefined) return isDraft
  throw new InputError(`"draft" must be true or false, not ${quoted(draft)}.`)
}
