import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { NEW_CATEGORY_TAG } from '../core/case.js'
import { DEFAULT_CATEGORIES, parseCategory } from '../core/categories.js'
import { groupBy, unique } from '../core/collections.js'
import { InputError } from '../core/errors.js'
import { parseVerdict, VERDICTS } from '../core/verdict.js'
import { sameArea } from '../datasets/areas.js'
import { awaitsReview, type Entry, pathFromRoot, readDataset } from '../datasets/dataset.js'
import { editCases } from '../datasets/edit.js'
import { unknownValue } from '../datasets/expected.js'
import { isExtraField } from '../datasets/field-names.js'
import { fingerprintOf } from '../datasets/ids.js'
import { type Fields, quoted, valueAt } from '../datasets/values.js'
import type { DraftItem } from './item.js'

export function pendingDrafts(file: string, root: string): DraftItem[] {
  const name = pathFromRoot(file, root)
  return readDataset(file, root)
    .filter(awaitsReview)
    .map((entry) => ({ kind: 'draft', id: entry.id, area: entry.case.area, file: name, entry }))
}

/** Saves new values in the draft, which still awaits a decision. */
export function editDraft(draft: DraftItem, fields: Fields, root: string): DraftItem {
  const verdict = valueAt(fields, ['expected', 'verdict'])
  if (verdict !== undefined && verdict !== draft.entry.case.expected?.verdict && !parseVerdict(verdict)) {
    throw new InputError(unknownValue('verdict', verdict, VERDICTS))
  }
  // A derived id would change with the input.
  editCases(draft.file, root, { change: new Map([[draft.id, { ...fields, id: draft.id }]]) })
  return pendingDrafts(draft.file, root).find(({ id }) => id === draft.id) ?? draft
}

export function rejectDrafts(drafts: readonly DraftItem[], root: string): void {
  setFields(drafts, { reviewed: 'rejected' }, root)
}

/** The fixture is written first, so that an interruption leaves a draft to accept again and never loses one. */
export function acceptDrafts(drafts: readonly DraftItem[], fixture: string, root: string): void {
  const moving = drafts.filter(({ file }) => file !== fixture)
  const entries = existsSync(resolve(root, fixture)) ? readDataset(fixture, root) : []
  const present = new Map(entries.map((entry) => [entry.id, entry]))
  for (const { id, entry } of moving) {
    const twin = present.get(id)
    if (twin && !isAcceptedCopy(twin, entry)) {
      throw new InputError(`${fixture}:${twin.origin?.line}: another case has the id ${quoted(id)} already.`)
    }
  }
  // One row with an area would make a mixed file of it, and take the other rows out of their gate.
  const area = servesOneArea(entries) ? { area: undefined } : {}
  const add = moving.filter(({ id }) => !present.has(id)).map(({ entry }) => ({ ...acceptedRow(entry), ...area }))
  const staying = drafts.filter(({ file }) => file === fixture)
  editCases(fixture, root, { add, change: new Map(staying.map(({ id }) => [id, { ...area, draft: undefined }])) })
  setFields(moving, { reviewed: 'accepted' }, root)
}

function isAcceptedCopy({ case: twin }: Entry, { case: draft }: Entry): boolean {
  const isInArea = twin.area === undefined || sameArea(twin.area, draft.area ?? '')
  return !twin.draft && isInArea && fingerprintOf(twin) === fingerprintOf(draft)
}

/** What is left to do once these drafts are accepted. A run refuses a category that its area does not declare. */
export function categoryReminders(drafts: readonly DraftItem[]): string[] {
  const tagged = drafts.filter(({ entry }) => entry.case.tags?.includes(NEW_CATEGORY_TAG))
  return [...groupBy(tagged, ({ area }) => area)].flatMap(([area, inArea]) => {
    const used = inArea.flatMap(({ entry }) => entry.case.expected?.categories ?? [])
    const own = unique(used.filter((name) => !parseCategory(name, DEFAULT_CATEGORIES)))
    if (own.length === 0) return []
    const declaration = `categories: { ...DEFAULT_CATEGORIES, ${own.map((name) => `${quoted(name)}: "…"`).join(', ')} }`
    const owner = area === undefined ? 'the area' : quoted(area)
    return `New category: runs of ${owner} fail until its evalCases options declare it, as in ${declaration}`
  })
}

/** The fixture has cases, and they name no area. */
export function servesOneArea(entries: readonly Entry[]): boolean {
  const cases = entries.filter((entry) => !entry.case.draft)
  return cases.length > 0 && cases.every((entry) => entry.case.area === undefined)
}

/** `labelledBy`, `source` and any other extra field go along. */
function acceptedRow({ id, case: item, row }: Entry): Fields {
  const extras = Object.entries(row).filter(([key]) => isExtraField(key))
  return { id, ...item, draft: undefined, ...Object.fromEntries(extras) }
}

function setFields(drafts: readonly DraftItem[], fields: Fields, root: string): void {
  for (const [file, inFile] of groupBy(drafts, (draft) => draft.file)) {
    editCases(file, root, { change: new Map(inFile.map(({ id }) => [id, fields])) })
  }
}
