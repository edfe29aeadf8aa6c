import type { AreaPlan } from '../core/area.js'
import { sameArea } from '../datasets/areas.js'

/** What collecting the eval files gave. */
export interface Suite {
  plans: AreaPlan[]
  errors: string[]
  /** The plugin's setting. */
  confidence?: number
}

/** An area that runs in several Vitest projects is named "project/area". */
export function isPlanOf({ name }: AreaPlan, area: string): boolean {
  return sameArea(name, area) || sameArea(name.slice(name.indexOf('/') + 1), area)
}
