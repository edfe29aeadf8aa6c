import { unique } from '../core/collections.js'
import { InputError } from '../core/errors.js'
import type { Judge } from '../core/judge.js'
import { plural } from '../core/text.js'
import { type Agreement, agreement } from '../stats/agreement.js'
import { bestCutoff, heldOutCutoffs } from '../stats/cutoff.js'
import { seededRandom, shuffled } from '../stats/random.js'
import type { LayoutOptions, Metric } from './columns.js'
import { type JudgedRow, judgeRows } from './judge-rows.js'
import { type LabelledRow, readLabelledFile } from './labelled-file.js'
import { BAD, GOOD } from './labels.js'

export interface CalibrateOptions extends LayoutOptions {
  /** Judges a random sample of this many rows, the same one each time. */
  limit?: number
  onProgress?: (done: number, total: number) => void
}

export type Disagreement = Pick<JudgedRow, 'id' | 'line' | 'label' | 'score' | 'reason' | 'question' | 'answer'> & {
  judged: string
}

export interface Calibration extends Agreement {
  version: 1
  file: string
  judge: string
  metric: Metric
  readsSource: boolean
  confidence: number
  rows: number
  groups: number
  leftOut: { unlabelled: number; byLimit: number }
  /** Best on all the rows, so the one to use. The figures use cut-offs chosen on other groups. Verdicts have none. */
  cutoff: number | null
  /** The surest mistakes first. */
  disagreements: Disagreement[]
  /** Each counts as a disagreement in the figures. */
  judgeErrors: { id?: string; line: number; message: string }[]
}

const CONFIDENCE = 0.95
const JUDGE_ERROR = 'judge error'

/** Measures how well a judge agrees with the labels in a file. */
export async function calibrate(file: string, judge: Judge, options: CalibrateOptions = {}): Promise<Calibration> {
  const labelled = readLabelledFile(file, options)
  const sample = shuffled(labelled.rows, seededRandom(1))
    .slice(0, options.limit)
    .sort((a, b) => a.line - b.line)
  checkMeasurable(sample, file, sample.length < labelled.rows.length ? ' Raise --limit.' : '')
  const rows = await judgeRows(judge, { ...labelled, rows: sample }, options.onProgress)

  const scores = rows.flatMap(({ score, label, group }) =>
    score === undefined ? [] : { score, isGood: label === GOOD, group },
  )
  const cutoffs = heldOutCutoffs(scores)
  const ratings = rows.map((row) => ({ ...row, judged: classOf(row, cutoffs.get(row.group) ?? 0) }))
  const wrongness = ({ label, score = 0 }: Disagreement): number => (label === GOOD ? 1 - score : score)
  return {
    version: 1,
    file,
    judge: judge.name,
    metric: labelled.metric,
    readsSource: labelled.readsSource,
    confidence: CONFIDENCE,
    rows: rows.length,
    groups: unique(rows.map(({ group }) => group)).length,
    leftOut: { unlabelled: labelled.unlabelled, byLimit: labelled.rows.length - rows.length },
    ...agreement(ratings, CONFIDENCE),
    cutoff: scores.length > 0 ? bestCutoff(scores) : null,
    disagreements: ratings
      .filter(({ label, judged }) => judged !== label && judged !== JUDGE_ERROR)
      .map(({ id, line, label, judged, score, reason, question, answer }) => ({
        id,
        line,
        label,
        judged,
        score,
        reason,
        question,
        answer,
      }))
      .sort((a, b) => wrongness(b) - wrongness(a)),
    judgeErrors: rows.flatMap(({ id, line, error }) => (error === undefined ? [] : { id, line, message: error })),
  }
}

function classOf({ score, verdict }: JudgedRow, cutoff: number): string {
  if (score === undefined) return verdict ?? JUDGE_ERROR
  return score >= cutoff ? GOOD : BAD
}

/** Before any model is paid. */
function checkMeasurable(rows: LabelledRow[], file: string, advice: string): void {
  const labels = unique(rows.map(({ label }) => label))
  if (labels.length < 2) {
    const found = labels[0] ? `the only label in ${plural(rows.length, 'row')} is ${labels[0]}` : 'no row has a label'
    throw new InputError(`${file}: ${found}. Agreement needs rows of at least two labels.${advice}`)
  }
  if (unique(rows.map(({ group }) => group)).length < 2) {
    throw new InputError(
      `${file}: all rows are in one group, so they count as one observation. Add other groups.${advice}`,
    )
  }
}
