import { blameCases, type Finding } from '../../../summary/analysis/blame.js'
import type { AreaSummary } from '../../../summary/summary.js'
import type { PageRecord } from '../../html/page-data.js'

/** One case under one variant, with a call for each repeat. */
export interface Case {
  area: AreaSummary
  id: string
  variant: string | undefined
  calls: [PageRecord, ...PageRecord[]]
}

interface AreaCases {
  area: AreaSummary
  /** By id. A case has an entry for each variant that ran. */
  cases: Map<string, Case[]>
  findings?: Map<string, Finding[]>
}

/** The records of a run, gathered into cases. */
export class CaseIndex {
  readonly #areas: Map<string, AreaCases>
  readonly count: number = 0
  readonly hasClipped: boolean = false

  constructor(areas: AreaSummary[], records: Iterable<PageRecord>) {
    this.#areas = new Map(areas.map((area) => [area.name, { area, cases: new Map() }]))
    for (const record of records) {
      const { area, cases } = this.#areas.get(record.area) ?? {}
      if (!area || !cases) continue
      const { id, variant } = record
      const variants = cases.get(id) ?? []
      if (variants.length === 0) {
        cases.set(id, variants)
        this.count++
      }
      const known = variants.find((item) => item.variant === variant)
      if (known) known.calls.push(record)
      else variants.push({ area, id, variant, calls: [record] })
      this.hasClipped ||= record.clipped === true
    }
  }

  /** Each case once: under `variant` where it has it, else under the gated one. */
  list(area?: string, variant?: string): Case[] {
    return [...this.#areas.values()]
      .filter((entry) => area === undefined || entry.area.name === area)
      .flatMap(({ cases }) => Array.from(cases.values(), (variants) => pick(variants, variant)))
  }

  find(area: string, id: string, variant?: string): Case | undefined {
    const variants = this.#areas.get(area)?.cases.get(id)
    return variants && pick(variants, variant)
  }

  /** The case's row of the error analysis. The summary holds only the first rows, so all are worked out here. */
  findings({ area, id, variant }: Case): Finding[] {
    const entry = this.#areas.get(area.name)
    if (!entry || !area.analysis || variant !== area.variants?.[0]) return []
    if (!entry.findings) {
      const results = this.list(area.name).flatMap(({ calls }) => calls.filter(({ status }) => status !== 'halted'))
      entry.findings = new Map(blameCases({ plan: area, results }).map((item) => [item.id, item.findings]))
    }
    return entry.findings.get(id) ?? []
  }
}

function pick(variants: Case[], wanted: string | undefined): Case {
  return (variants.find(({ variant }) => variant === wanted) ??
    variants.find(({ variant, area }) => variant === area.variants?.[0]) ??
    variants[0]) as Case
}
