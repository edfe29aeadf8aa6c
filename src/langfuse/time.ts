import { InputError } from '../core/errors.js'
import { quoted } from '../datasets/values.js'

const INSTANT = /^(\d{4}-\d\d-\d\d)(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d))?$/i

/** In UTC. A time with no zone is refused, since it would mean another moment on each machine. */
export function parseInstant(value: unknown, setting: string, otherForms = ''): string {
  if (value instanceof Date && !Number.isNaN(value.getTime())) return value.toISOString()
  const [text = '', day = ''] = INSTANT.exec(typeof value === 'string' ? value.trim() : '') ?? []
  // `Date` takes 30 February for 2 March.
  if (!Number.isNaN(Date.parse(text)) && new Date(day).toISOString().startsWith(day))
    return new Date(text).toISOString()
  throw new InputError(
    `${setting} must be ${otherForms}a date or a time with its zone, such as 2027-01-15T09:30:00Z, not ${quoted(value)}.`,
  )
}
