import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { stringify } from 'yaml'
import { InputError } from '../core/errors.js'
import { decodeColumns } from '../datasets/cells/columns.js'
import { fieldName } from '../datasets/field-names.js'
import { Problems } from '../datasets/problems.js'
import { readRows } from '../datasets/rows.js'
import { type Fields, quoted, withValue } from '../datasets/values.js'
import { isFlag, type ReviewItem } from './item.js'

/** What a person may change before accepting. */
function editableFields(item: ReviewItem): Fields {
  if (isFlag(item)) return { reference: item.proposal }
  const { area, history, input, expected, tags, group } = item.entry.case
  return { area, history, input, expected, tags, group }
}

/** Applies `field=value` pairs. A value is read as a table's cell is. */
export function withAssignments(item: ReviewItem, assignments: readonly string[]): Fields {
  return assignments.reduce((fields, assignment) => {
    const [, key = '', text = ''] = /^([^=]*)=(.*)$/s.exec(assignment) ?? []
    const named = fieldName(key)?.slipFor ? undefined : fieldName(key)?.path
    const path = isFlag(item) && named?.join('.') === 'expected.reference' ? ['reference'] : named
    if (!path || !Object.hasOwn(fields, path[0] ?? '')) {
      const example = isFlag(item) ? 'reference="…"' : 'expected.verdict=no'
      throw new InputError(`--set cannot set ${quoted(assignment)}. Write it like --set ${example}.`)
    }
    const cell: Fields = { [key]: text }
    const problems = new Problems()
    decodeColumns([{ value: cell, line: 1 }], { name: '--set', problems }, false)
    problems.throwIfAny()
    return withValue(fields, path, cell[key]) as Fields
  }, editableFields(item))
}

/** Opens the fields as YAML in the user's editor, again and again, so that a slip does not cost the typing. */
export class EditorSession {
  readonly #folder = mkdtempSync(join(tmpdir(), 'evalbound-review-'))
  readonly #file = join(this.#folder, 'case.yaml')
  readonly #fields: Fields

  constructor(item: ReviewItem) {
    this.#fields = editableFields(item)
    writeFileSync(this.#file, stringify(this.#fields, { lineWidth: 0 }))
  }

  open(): Fields {
    const editor = process.env.VISUAL || process.env.EDITOR || (process.platform === 'win32' ? 'notepad' : 'vi')
    // Through a shell, as git does, because the setting may hold arguments ("code --wait").
    const { status } = spawnSync(`${editor} "${this.#file}"`, { shell: true, stdio: 'inherit' })
    if (status !== 0) throw new InputError(`The editor (${editor}) failed. Set EDITOR to one that works here.`)
    const [row] = readRows(this.#file, { name: 'the edited text' })
    if (!row) throw new InputError('The edited text is empty, so nothing was changed.')
    const names = Object.keys(this.#fields)
    const stray = Object.keys(row.value).find((key) => !names.includes(key))
    if (stray) throw new InputError(`${quoted(stray)} cannot be set here. The fields are: ${names.join(', ')}.`)
    return Object.fromEntries(names.map((name) => [name, row.value[name]]))
  }

  close(): void {
    rmSync(this.#folder, { recursive: true, force: true })
  }
}
