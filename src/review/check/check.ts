import type { AreaPlan, CollectedSuite } from '../../core/area.js'
import type { LoadedCase } from '../../core/case.js'
import { unique } from '../../core/collections.js'
import { isPlanOf } from '../../datasets/areas.js'
import { loadCases } from '../../datasets/load.js'
import { outOfReach, untakenRows } from '../../summary/warnings.js'
import { type Coverage, coverageOf } from './coverage.js'
import { findDuplicates } from './duplicates.js'

export interface SuiteCheck {
  areas: { plan: AreaPlan; coverage: Coverage[] }[]
  errors: string[]
  warnings: string[]
}

export function checkSuite({ plans, errors, confidence }: CollectedSuite, root: string): SuiteCheck {
  const areas = plans.map((plan) => ({ plan, cases: casesOf(plan, root) }))
  // The rows of an area that failed to load are not rows that nobody wants.
  const sound = plans.filter(({ dataset }) => !errors.some((error) => error.includes(dataset.name)))
  const nothing = plans.length + errors.length === 0 ? ['Vitest found no eval file that calls evalCases.'] : []
  return {
    areas: areas.map(({ plan, cases }) => ({ plan, coverage: coverageOf(cases) })),
    errors: unique([...errors, ...untakenRows(sound), ...nothing]),
    warnings: unique(areas.flatMap(({ plan, cases }) => [...unreachable(plan, confidence), ...findDuplicates(cases)])),
  }
}

/** Cases that come from code or a service stay in the worker that collected them. */
function casesOf(plan: AreaPlan, root: string): LoadedCase[] {
  const { file, rowsByArea = {} } = plan.dataset
  const area = Object.keys(rowsByArea).find((name) => isPlanOf(plan, name)) ?? plan.name
  return file === undefined ? [] : loadCases(file, { root, area }).cases
}

function unreachable({ name, units, thresholds }: AreaPlan, confidence: number): string[] {
  return Object.entries(thresholds)
    .flatMap(([metric, threshold]) => outOfReach(metric, units, threshold, confidence))
    .map((warning) => `${name}: ${warning}`)
}
