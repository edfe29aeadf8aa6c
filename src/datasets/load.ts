import type { DatasetInfo } from '../core/area.js'
import type { EvalCase, LoadedCase } from '../core/case.js'
import { InputError } from '../core/errors.js'
import { isRecord } from '../core/options.js'
import type { RunSettings } from '../core/settings.js'
import { didYouMean, plural } from '../core/text.js'
import { entriesByArea, sameArea } from './areas.js'
import { awaitsReview, checkDataset, type Entry, pathFromRoot, readDataset } from './dataset.js'
import { fingerprintOf } from './ids.js'
import { quoted } from './values.js'

/** Cases that a service holds. */
export interface CaseSource {
  name: string
  load(run?: RunSettings): { rows: unknown[]; remoteId?: string }
}

export interface LoadOptions {
  root: string
  area: string
  run?: RunSettings
}

type From = string | readonly EvalCase[] | CaseSource

/** The cases of one area. Synchronous, because it runs while Vitest collects tests. */
export function loadCases(from: From, options: LoadOptions): { info: DatasetInfo; cases: LoadedCase[] } {
  const { area } = options
  const { info, entries } = open(from, options)
  const drafts = entries.filter((entry) => awaitsReview(entry) && sameArea(entry.case.area ?? area, area)).length
  if (drafts > 0) info.drafts = drafts
  // With no case, the area has no plan, so `review` does not find this file by itself.
  const command = `evalbound review ${info.file ?? ''}`.trim()
  const awaiting = drafts > 0 ? ` Left out until \`${command}\` accepts them: ${plural(drafts, 'draft')}.` : ''

  let taken = entries.filter((entry) => !entry.case.draft)
  if (taken.length === 0) throw new InputError(`${info.name}: the dataset is empty: it has no cases.${awaiting}`)
  if (taken.some((entry) => entry.case.area !== undefined)) {
    const byArea = [...entriesByArea(taken)]
    info.rowsByArea = Object.fromEntries(byArea.map(([name, rows]) => [name, rows.length]))
    taken = byArea.find(([name]) => name !== '' && sameArea(name, area))?.[1] ?? []
    if (taken.length === 0) {
      const present = byArea.map(([name]) => name).filter(Boolean)
      const hint = `Its areas: ${present.map(quoted).join(', ')}.${didYouMean(area, present)}`
      throw new InputError(`${info.name}: no row has the area ${quoted(area)}. ${hint}${awaiting}`)
    }
  }
  return { info, cases: taken.map(toLoadedCase) }
}

function open(from: From, { root, area, run }: LoadOptions): { info: DatasetInfo; entries: Entry[] } {
  if (typeof from === 'string' && from.trim() !== '') {
    const file = pathFromRoot(from, root)
    return { info: { name: file, file }, entries: readDataset(from, root) }
  }
  if (Array.isArray(from)) {
    const name = `the cases of ${quoted(area)}`
    return { info: { name }, entries: checkDataset(from, name) }
  }
  if (isCaseSource(from)) {
    const { rows, remoteId } = from.load(run)
    return { info: { name: from.name, ...(remoteId && { remoteId }) }, entries: checkDataset(rows, from.name) }
  }
  throw new InputError(`"from" must be a file's path, an array of cases or a Langfuse dataset, not ${quoted(from)}.`)
}

function isCaseSource(from: unknown): from is CaseSource {
  return isRecord(from) && typeof from.load === 'function'
}

/** In place, because on Node 20 a spread with more fields after it costs as much as parsing the row. */
function toLoadedCase({ id, case: item, origin }: Entry): LoadedCase {
  const loaded = item as LoadedCase
  loaded.id = id
  loaded.fingerprint = fingerprintOf(item)
  if (origin) loaded.origin = origin
  return loaded
}
