import { InputError } from '../../core/errors.js'
import { fieldName } from '../field-names.js'
import { quoted } from '../values.js'

export function isInputColumn(column: string): boolean {
  const name = fieldName(column)
  return name?.path[0] === 'input' && !name.slipFor
}

/** One error for a bad header, in place of one for each row. */
export function checkCaseHeader(columns: string[], place: string): void {
  const paths = columns.map(fieldName).flatMap((name) => (name && !name.slipFor ? [name.path.join('.')] : []))
  for (const column of columns) {
    const name = fieldName(column)
    if (name?.slipFor && !paths.includes(name.path.join('.'))) {
      throw new InputError(`${place}: unknown column ${quoted(column)}. Did you mean "${name.slipFor}"?`)
    }
  }
  if (!columns.some(isInputColumn)) {
    const found = `Its columns: ${columns.map(quoted).join(', ')}. If this line is a title, delete it.`
    throw new InputError(`${place}: the header has no "input" column. ${found}`)
  }
}
