import { sum } from '../../core/collections.js'
import { plural } from '../../core/text.js'
import type { Cell } from '../../report/blocks.js'
import { terminalLines } from '../../report/escape.js'
import { paint, renderTable } from '../../report/table.js'
import type { SuiteCheck } from './check.js'

const MAX_WARNINGS = 30

export function showCheck({ areas, errors, warnings }: SuiteCheck): string {
  const sizes = areas.map(({ plan: { name, dataset, cases, units } }) =>
    [name, dataset.name, cases, units, dataset.drafts ?? 0].map(String),
  )
  const coverage = areas.flatMap(({ plan, coverage: all }) =>
    all.flatMap(({ by, counts }) =>
      counts.map(([name, cases], at): Cell[] => [
        at === 0 ? plan.name : '',
        at === 0 ? by : '',
        name,
        { text: String(cases), tone: cases === 0 ? 'warn' : undefined },
      ]),
    ),
  )
  const hidden = warnings.length - MAX_WARNINGS
  const findings = [
    ...warnings.slice(0, MAX_WARNINGS).map((warning) => `${paint('warning', 'warn')} ${terminalLines(warning)}`),
    ...(hidden > 0 ? [`… and ${plural(hidden, 'more warning')}`] : []),
    ...errors.map((error) => `${paint('error', 'bad')} ${terminalLines(error).replaceAll('\n', '\n      ')}`),
  ]
  const checked = `${plural(areas.length, 'area')}, ${plural(sum(areas.map(({ plan }) => plan.cases)), 'case')}`
  const outcome = `${checked}: ${plural(errors.length, 'error')}, ${plural(warnings.length, 'warning')}.`
  return [
    sizes.length > 0 &&
      renderTable(sizes, { header: ['area', 'dataset', 'cases', 'units', 'drafts'], alignRight: [2, 3, 4] }),
    coverage.length > 0 && renderTable(coverage, { header: ['coverage', 'by', 'expected', 'cases'], alignRight: [3] }),
    findings.join('\n'),
    paint(outcome, errors.length > 0 ? 'bad' : 'good'),
  ]
    .filter(Boolean)
    .join('\n\n')
}
