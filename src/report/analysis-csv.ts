import type { AreaRun } from '../core/area.js'
import { unique } from '../core/collections.js'
import { blameCases, blamedIn, type Finding, rankComponents } from '../summary/analysis/index.js'

/** For each area. The `blamed` column still names the rest. */
const MAX_COMPONENT_COLUMNS = 50
/** Without it, Excel reads UTF-8 in the system's code page. */
const BYTE_ORDER_MARK = '\uFEFF'

/** Every failing case of the traced areas, with a column for each component. `undefined` when there is none. */
export function analysisCsv(runs: readonly AreaRun[]): string | undefined {
  const areas = runs
    .filter((run) => run.results.some((result) => result.steps?.length))
    .map((run) => ({ run, cases: blameCases(run) }))
    .filter(({ cases }) => cases.length > 0)
  if (areas.length === 0) return undefined
  const components = unique(
    areas.flatMap(({ run, cases }) => rankComponents(run, cases).slice(0, MAX_COMPONENT_COLUMNS)),
  )
  const rows = areas.flatMap(({ run, cases }) =>
    cases.map((item) => [
      run.plan.name,
      item.id,
      item.preview ?? '',
      item.failure,
      blamedIn(item).join(', '),
      ...components.map((name) => describe(item.findings.find((finding) => finding.component === name))),
    ]),
  )
  const header = ['area', 'case', 'input', 'failure', 'blamed', ...components]
  return BYTE_ORDER_MARK + [header, ...rows].map((row) => `${row.map(csvCell).join(',')}\r\n`).join('')
}

function describe(finding: Finding | undefined): string {
  if (!finding) return ''
  return `${finding.blamed ? finding.source : 'not blamed, bad input'}: ${finding.reason}`
}

/** An apostrophe keeps a formula as text. Excel splits at semicolons in many locales, so a cell may start after one. */
function csvCell(text: string): string {
  const inert = text.replace(/[\p{Cc}\s]+/gu, ' ').replace(/(^|;)(?= ?"* ?[=+\-@＝＋－＠])/g, "$1'")
  return inert === '' ? '' : `"${inert.replaceAll('"', '""')}"`
}
