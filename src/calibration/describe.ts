import { clip, plural } from '../core/text.js'
import type { Block } from '../report/blocks.js'
import { formatPercent, formatScore } from '../report/numbers.js'
import type { Estimate } from '../stats/agreement.js'
import type { Calibration, Disagreement } from './calibrate.js'

const SHOWN_DISAGREEMENTS = 10
const SHOWN_ERRORS = 3
const TEXT_WIDTH = 160

export function describeCalibration(result: Calibration): Block[] {
  return [
    { kind: 'heading', text: `${result.judge} on ${result.file}` },
    ...notes(result).map((text): Block => ({ kind: 'line', text })),
    { kind: 'heading', text: 'Agreement with the labels' },
    {
      kind: 'table',
      header: ['', 'value', `${formatPercent(result.confidence)} interval`, 'chance'],
      rows: [
        [
          'balanced accuracy',
          ...figures(result.balancedAccuracy),
          formatScore(1 / Object.keys(result.confusion).length),
        ],
        ['kappa', ...figures(result.kappa), formatScore(0)],
      ],
    },
    ...cutoffLines(result),
    { kind: 'heading', text: 'Confusion matrix' },
    confusionTable(result),
    ...disagreementBlocks(result.disagreements),
    ...errorBlocks(result.judgeErrors),
  ]
}

function notes({ metric, rows, groups, leftOut, readsSource }: Calibration): string[] {
  const size = `${plural(rows, 'row')}${groups < rows ? ` in ${plural(groups, 'group')}` : ''}`
  return [
    `${metric}: ${size}`,
    leftOut.unlabelled > 0 && `Left out: ${plural(leftOut.unlabelled, 'row')} with no label.`,
    leftOut.byLimit > 0 && `Left out: ${plural(leftOut.byLimit, 'row')} beyond --limit, picked at random.`,
    readsSource && 'The file has no answers, so each source is read as the reply. No verdict counts as unknown.',
  ].filter((note) => note !== false)
}

function figures({ value, lower, upper }: Estimate): string[] {
  return [formatScore(value), `${formatScore(lower)} to ${formatScore(upper)}`]
}

function cutoffLines({ cutoff }: Calibration): Block[] {
  if (cutoff === null) return []
  return [
    { kind: 'line', text: `Best cut-off: ${formatScore(cutoff)}. A reply that scores this or more counts as good.` },
    {
      kind: 'line',
      text: 'The figures are cross-validated: each group is judged by a cut-off chosen without it.',
      tone: 'dim',
    },
  ]
}

function confusionTable({ confusion }: Calibration): Block {
  const classes = Object.keys(Object.values(confusion)[0] ?? {})
  return {
    kind: 'table',
    header: ['label \\ judge', ...classes],
    rows: Object.entries(confusion).map(([label, counts]) => [label, ...Object.values(counts).map(String)]),
    alignRight: classes.map((_, column) => column + 1),
  }
}

function placeOf({ id, line }: { id?: string; line: number }): string {
  return id === undefined ? `line ${line}` : `line ${line} (${clip(id, 60)})`
}

function heading(count: number, noun: string, shown: number): string {
  return `${plural(count, noun)}${count > shown ? ` (${shown} shown; --json has all)` : ''}`
}

function disagreementBlocks(disagreements: Disagreement[]): Block[] {
  const entry = (row: Disagreement): Block[] => {
    const score = row.score === undefined ? '' : ` at ${formatScore(row.score)}`
    const details = Object.entries({ question: row.question, answer: row.answer, reason: row.reason })
    return [
      { kind: 'line', text: `${placeOf(row)}: labelled ${row.label}, judged ${row.judged}${score}` },
      ...details.flatMap(([name, text]): Block[] =>
        text ? [{ kind: 'line', text: `  ${name}: ${clip(text, TEXT_WIDTH)}`, tone: 'dim' }] : [],
      ),
    ]
  }
  return [
    { kind: 'heading', text: heading(disagreements.length, 'disagreement', SHOWN_DISAGREEMENTS) },
    ...disagreements.slice(0, SHOWN_DISAGREEMENTS).flatMap(entry),
  ]
}

function errorBlocks(errors: Calibration['judgeErrors']): Block[] {
  if (errors.length === 0) return []
  return [
    { kind: 'heading', text: heading(errors.length, 'judge error', SHOWN_ERRORS), tone: 'bad' },
    { kind: 'line', text: 'Each counts against the judge in the figures. Run the command again to retry them.' },
    ...errors
      .slice(0, SHOWN_ERRORS)
      .map((error): Block => ({ kind: 'line', text: `${placeOf(error)}: ${clip(error.message, 2 * TEXT_WIDTH)}` })),
  ]
}
