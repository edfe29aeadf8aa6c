import { messageOf } from '../core/errors.js'
import { isMessage, plainMessage } from './messages.js'

const MAX_DEPTH = 64
const MAX_VALUES = 500_000
const TOO_LARGE = '[too large]'

/**
 * A deep copy as plain JSON, so that later changes to the value do not rewrite the trace. It never throws: what JSON
 * cannot hold becomes a note in brackets.
 */
export function snapshot(value: unknown): unknown {
  const ancestors = new Set<object>()
  let valuesLeft = MAX_VALUES

  function copy(item: unknown): unknown {
    valuesLeft--
    if (typeof item === 'bigint' || (typeof item === 'number' && !Number.isFinite(item))) return String(item)
    if (typeof item === 'function' || typeof item === 'symbol') return undefined
    if (typeof item !== 'object' || item === null) return item
    if (ancestors.has(item)) return '[circular]'
    if (ancestors.size >= MAX_DEPTH) return '[too deep]'
    ancestors.add(item)
    try {
      const plain = plainForm(item)
      return plain === item ? copyMembers(item) : copy(plain)
    } catch (error) {
      return `[unreadable: ${messageOf(error)}]`
    } finally {
      ancestors.delete(item)
    }
  }

  function copyMembers(item: object): unknown {
    if (Array.isArray(item))
      return item.length > valuesLeft ? TOO_LARGE : Array.from(item, (member) => copy(member) ?? null)
    const keys = Object.keys(item)
    if (keys.length > valuesLeft) return TOO_LARGE
    const members: Record<string, unknown> = {}
    for (const key of keys) {
      const value = copy((item as Record<string, unknown>)[key])
      if (value === undefined) continue
      // Assigning this one key would set the prototype.
      if (key === '__proto__') Object.defineProperty(members, key, { value, enumerable: true })
      else members[key] = value
    }
    return members
  }

  return copy(value)
}

function plainForm(item: object): unknown {
  if (isMessage(item)) return plainMessage(item)
  if (ArrayBuffer.isView(item) || item instanceof ArrayBuffer) return `[${item.byteLength} bytes]`
  if (item instanceof Map) return Object.fromEntries([...item].map(([key, member]) => [String(key), member]))
  if (item instanceof Set) return [...item]
  if (item instanceof Error) return { name: item.name, message: item.message }
  if (item instanceof RegExp) return String(item)
  return 'toJSON' in item && typeof item.toJSON === 'function' ? item.toJSON() : item
}
