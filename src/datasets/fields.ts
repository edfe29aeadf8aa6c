import { InputError } from '../core/errors.js'
import { isRecord } from '../core/options.js'
import { type FieldName, fieldName } from './field-names.js'
import { type Fields, isBlank, quoted, valueAt, withValue } from './values.js'

/** A row's values under the case's own field names. Extra fields may be among them. */
export function caseFields(row: Fields): Fields {
  return Object.keys(row).every(needsNoRenaming) ? row : renamed(row)
}

function needsNoRenaming(key: string): boolean {
  const name = fieldName(key)
  return name === undefined || name.path[0] === key
}

function renamed(row: Fields): Fields {
  let fields: Fields = {}
  const indirect: [string, FieldName][] = []
  for (const key of Object.keys(row)) {
    const name = fieldName(key)
    if (!name || row[key] === undefined) continue
    const field = name.path[0] ?? key
    if (name.isAlias || name.slipFor || name.path.length > 1) indirect.push([key, name])
    else if (field in fields) throw givenTwice(key, name)
    else fields[field] = row[key]
  }

  const isTaken = (name: FieldName, among: Fields): boolean =>
    valueAt(among, name.path) !== undefined ||
    (name.path.length > 1 && !isBlank(among[name.path[0] ?? '']) && !isRecord(among[name.path[0] ?? '']))
  const place = (key: string, name: FieldName): void => {
    if (isTaken(name, fields)) throw givenTwice(key, name)
    fields = withValue(fields, name.path, row[key]) as Fields
  }
  for (const [key, name] of indirect) if (!name.isAlias && !name.slipFor) place(key, name)
  const own = fields
  for (const [key, name] of indirect) {
    if (name.isAlias && row[key] !== null && !isTaken(name, own)) place(key, name)
  }
  for (const [key, name] of indirect) {
    if (name.slipFor && valueAt(fields, name.path) === undefined) {
      throw new InputError(`unknown field ${quoted(key)}. Did you mean "${name.slipFor}"?`)
    }
  }
  return fields
}

function givenTwice(key: string, { path }: FieldName): InputError {
  return new InputError(`${quoted(key)} gives ${path.join('.')}, and so does another field. Keep one of them.`)
}
