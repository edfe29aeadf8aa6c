import type { AreaSummary } from '../../summary/summary.js'

/** A mean over some of an area's cases would stand beside whole ones as if it were comparable. */
export function ranWhole({ state }: AreaSummary): boolean {
  return state === 'complete' || state === 'stopped'
}
