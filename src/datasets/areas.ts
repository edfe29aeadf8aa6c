import type { AreaPlan } from '../core/area.js'
import { groupBy } from '../core/collections.js'
import type { Entry } from './dataset.js'
import { looseName } from './values.js'

/** Area names match whatever their letter case, spaces or hyphens. */
export function sameArea(left: string, right: string): boolean {
  return looseName(left) === looseName(right)
}

/** Whether rows of `area` go to this plan. An area that runs in several Vitest projects is named "project/area". */
export function isPlanOf({ name }: AreaPlan, area: string): boolean {
  return sameArea(name, area) || sameArea(name.slice(name.indexOf('/') + 1), area)
}

/** Rows under the first spelling of their area, and under "" when they have none. */
export function entriesByArea(entries: readonly Entry[]): Map<string, Entry[]> {
  const bySpelling = groupBy(entries, (entry) => entry.case.area ?? '')
  const sameAreas = groupBy(bySpelling.keys(), looseName)
  const firstSpelling = new Map([...sameAreas.values()].flatMap((all) => all.map((one) => [one, all[0] ?? one])))
  return groupBy(entries, (entry) => firstSpelling.get(entry.case.area ?? '') ?? '')
}
