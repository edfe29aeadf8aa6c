import { digest } from '../../core/digest.js'
import type { CaseRecord } from '../../core/record.js'
import { clip, plural } from '../../core/text.js'
import { redact } from '../../requests/secrets.js'
import { isGated, standing } from '../../summary/case-scores.js'
import type { Estimate, Summary } from '../../summary/summary.js'
import { EXPERIMENT_ENVIRONMENT } from '../client.js'
import type { Experiment } from './experiments.js'
import { traceIdsOf } from './spans.js'

type Subject = { traceId: string; observationId: string } | { datasetRunId: string }

export type ScoreBody = Subject & {
  id: string
  name: string
  value: number | string
  dataType: 'NUMERIC' | 'CATEGORICAL'
  comment?: string
  metadata?: { status: string }
  environment: string
  timestamp: string
}

const COMMENT_LENGTH = 4000
const WHY_ZERO = {
  agent_error: 'The agent failed, which counts as 0.',
  judge_error: 'The judge failed, which counts as 0 and says nothing about the agent.',
  missing: 'No score was recorded, which counts as 0.',
}

/** Errors go as the zeros that the gate counts. Left out, they would raise the mean that Langfuse shows. */
export function caseScores(record: CaseRecord, experiment: Experiment, summary: Summary): ScoreBody[] {
  const { traceId, rootId } = traceIdsOf(experiment, record.id)
  const subject = { traceId, observationId: rootId }
  return experiment.metrics.flatMap((metric) => {
    const counted = standing(record, metric, isGated(experiment.area, metric))
    if (counted === 'exempt' || counted === 'not_tracked') return []
    const reason = record.scores[metric]?.reason
    if (typeof counted === 'number') return toScore(summary, subject, metric, counted, reason)
    const comment = `${WHY_ZERO[counted]} ${reason ?? record.error ?? ''}`.trim()
    return { ...toScore(summary, subject, metric, 0, comment), metadata: { status: counted } }
  })
}

/** The gate's own figures. They cover all repeats of a variant, and each repeat's experiment shows them. */
export function runScores({ id, area, variant }: Experiment, summary: Summary): ScoreBody[] {
  const score = (name: string, value: number | string | null, comment?: string): ScoreBody[] =>
    value === null ? [] : [toScore(summary, { datasetRunId: id }, name, value, comment)]
  const estimates = ({ metric, n, mean, lower }: Estimate & { metric: string }): ScoreBody[] => {
    const basis = `${plural(n, 'unit')}${area.repeats > 1 ? `, ${area.repeats} repeats averaged` : ''}`
    const early = area.state === 'stopped' ? `, stopped early after ${area.casesRun} of ${area.cases} cases` : ''
    return [
      ...score(`${metric}.mean`, mean, `Over ${basis}${early}.`),
      ...score(
        `${metric}.lower_bound`,
        lower,
        `One-sided, at confidence ${summary.confidence}, over ${basis}${early}.`,
      ),
    ]
  }
  if (variant !== area.variants?.[0]) {
    return area.variantResults?.find(({ name }) => name === variant)?.metrics.flatMap(estimates) ?? []
  }
  const metrics = summary.metrics.filter((row) => row.area === area.name)
  return [
    ...metrics.flatMap((row) => {
      const threshold = row.threshold === null ? 'No threshold.' : `Threshold ${row.threshold}.`
      return [
        ...estimates(row),
        ...score(`${row.metric}.verdict`, row.verdict, `${threshold} ${row.explanation ?? ''}`.trim()),
      ]
    }),
    // A budget, a regression or a must-pass case fails a run whose metrics all pass.
    ...score('run_status', summary.status, summary.problems.map(({ message }) => message).join('\n') || undefined),
  ]
}

/** With the same id and timestamp, a score that is sent again replaces itself. */
function toScore(
  { startedAt }: Summary,
  subject: Subject,
  name: string,
  value: number | string,
  comment: string | undefined,
): ScoreBody {
  return {
    id: digest([subject, name], 32),
    ...subject,
    name,
    value,
    dataType: typeof value === 'number' ? 'NUMERIC' : 'CATEGORICAL',
    comment: comment && clip(redact(comment), COMMENT_LENGTH),
    environment: EXPERIMENT_ENVIRONMENT,
    timestamp: startedAt,
  }
}
