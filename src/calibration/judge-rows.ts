import pLimit from 'p-limit'
import { DEFAULT_CATEGORIES } from '../core/categories.js'
import { JudgeError } from '../core/errors.js'
import type { Judge } from '../core/judge.js'
import type { Score } from '../core/score.js'
import { isBlank } from '../metrics/blank.js'
import { CheckedJudge } from '../metrics/checked-judge.js'
import { judgeCorrectness } from '../metrics/correctness.js'
import { judgeFaithfulness } from '../metrics/faithfulness.js'
import { judgeRelevancy } from '../metrics/relevancy.js'
import { judgeRubric } from '../metrics/rubric.js'
import { NO_VERDICT } from '../metrics/verdict.js'
import { redact } from '../requests/secrets.js'
import type { Metric } from './columns.js'
import type { LabelledFile, LabelledRow } from './labelled-file.js'

/** Has one of a score, a verdict and an error. */
export interface JudgedRow extends LabelledRow {
  score?: number
  verdict?: string
  error?: string
  reason?: string
}

/** A model judge lowers this by itself when its server needs it. */
const CONCURRENCY = 32

const SCORERS: Record<
  Exclude<Metric, 'verdict_accuracy'>,
  (judge: CheckedJudge, row: LabelledRow) => Promise<Score>
> = {
  faithfulness: (judge, { answer, contexts, question }) => judgeFaithfulness(judge, { answer, contexts, question }),
  answer_correctness: bestOfReferences,
  answer_relevancy: (judge, { answer, question = '' }) => judgeRelevancy(judge, { answer, question }),
  rubric: (judge, { answer, rubric, question }) => judgeRubric(judge, { answer, rubric, question }),
}

/** Scores every row as its matcher would. The judge never sees a label. */
export async function judgeRows(
  judge: Judge,
  file: LabelledFile,
  onProgress?: (done: number, total: number) => void,
): Promise<JudgedRow[]> {
  const limit = pLimit(CONCURRENCY)
  let done = 0
  return limit.map(file.rows, async (row) => {
    try {
      return { ...row, ...(await judgeRow(new CheckedJudge(judge), row, file)) }
    } catch (error) {
      if (error instanceof JudgeError) return { ...row, error: redact(error.message) }
      // A wrong key or model fails every row alike.
      limit.clearQueue()
      throw error
    } finally {
      onProgress?.(++done, file.rows.length)
    }
  })
}

async function judgeRow(judge: CheckedJudge, row: LabelledRow, file: LabelledFile): Promise<Partial<JudgedRow>> {
  if (file.metric !== 'verdict_accuracy') {
    const { value, reason } = await SCORERS[file.metric](judge, row)
    return { score: value, reason }
  }
  const { answer, question } = row
  const reading = isBlank(answer)
    ? undefined
    : await judge.readReply({ answer, question, categories: DEFAULT_CATEGORIES })
  return { verdict: reading?.verdict ?? (file.readsSource ? 'unknown' : NO_VERDICT) }
}

/** Several references are alternatives. */
async function bestOfReferences(judge: CheckedJudge, { answer, question, references }: LabelledRow): Promise<Score> {
  let best: Score | undefined
  for (const reference of references) {
    const score = await judgeCorrectness(judge, { answer, reference, question })
    if (!best || score.value > best.value) best = score
  }
  return best as Score
}
