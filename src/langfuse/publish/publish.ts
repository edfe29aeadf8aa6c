import { InputError, SetupError } from '../../core/errors.js'
import { plural } from '../../core/text.js'
import { writeReports } from '../../report/files.js'
import { redact } from '../../requests/secrets.js'
import { casesFile } from '../../runs/layout.js'
import { readRecords, readSummary } from '../../runs/saved-run.js'
import type { Summary } from '../../summary/summary.js'
import type { Langfuse } from '../client.js'
import { type Experiment, experimentIdOf, planExperiments } from './experiments.js'
import { Receipt } from './receipt.js'
import { ScoreUpload } from './score-upload.js'
import { caseScores, runScores } from './scores.js'
import { SpanUpload } from './span-upload.js'
import { traceOf } from './spans.js'
import { ranWhole } from './whole-areas.js'

export interface PublishOptions {
  /** The saved run. */
  dir: string
  /** Where the run's fixture paths start. */
  root: string
  settleMs?: number
}

export interface Publication {
  lines: string[]
  links: NonNullable<Summary['links']>
}

/** Twice the lag that Langfuse calls typical. */
const SETTLE_MS = 60_000
const REASONS_SHOWN = 3

/** Sends whatever Langfuse lacks of a saved run. Only when it has everything do the run's reports get their links. */
export async function publishRun(
  langfuse: Langfuse,
  { dir, root, settleMs = SETTLE_MS }: PublishOptions,
): Promise<Publication> {
  const summary = readSummary(dir)
  if (summary.shard) throw new InputError(`${dir} holds a single shard. Publish the run that merges the shards.`)
  if (!summary.areas.some(ranWhole))
    throw new InputError(`No area ran whole in ${dir}, so there is nothing to publish.`)

  const projectUrl = await langfuse.projectUrl()
  const experiments = await planExperiments(langfuse, summary, root)
  const receipt = new Receipt(dir, projectUrl)
  const spans = new SpanUpload(langfuse, receipt, summary, settleMs)
  const scores = new ScoreUpload(langfuse, receipt)
  await spans.settle()
  const { traces, scoreCount } = await upload(dir, summary, experiments, spans, scores)
  if (scores.rejected > 0) {
    const reasons = redact([...scores.reasons].slice(0, REASONS_SHOWN).join('; '))
    throw new SetupError(
      `Langfuse took every trace, but rejected ${scores.rejected} of ${scoreCount} scores: ${reasons}`,
    )
  }

  const links = experiments
    .filter(({ repeat }) => repeat === 0)
    .map(({ id, title }) => ({
      label: `${title} in Langfuse`,
      url: `${projectUrl}/experiments/results?baseline=${id}`,
    }))
  // A watch may have replaced the run meanwhile.
  if (readSummary(dir).runId === summary.runId) writeReports(dir, { ...summary, links })
  const counts = `${plural(experiments.length, 'experiment')}, ${plural(traces, 'trace')} and ${plural(scoreCount, 'score')}`
  const partial = summary.areas.filter(({ state }) => state === 'partial').map(({ name }) => name)
  const lines = [`Langfuse has the run: ${counts}.`]
  if (partial.length > 0) lines.push(`Left out, because only some of their cases ran: ${partial.join(', ')}.`)
  if (spans.clipped > 0) lines.push(`Cut short to fit a request: the texts of ${plural(spans.clipped, 'span')}.`)
  return { lines, links }
}

/** The run's own scores go last, so that no verdict stands over an experiment that lacks cases. */
async function upload(
  dir: string,
  summary: Summary,
  experiments: Experiment[],
  spans: SpanUpload,
  scores: ScoreUpload,
): Promise<{ traces: number; scoreCount: number }> {
  const byId = new Map(experiments.map((experiment) => [experiment.id, { experiment, cases: new Set<string>() }]))
  let [traces, scoreCount] = [0, 0]
  for (const record of readRecords(dir)) {
    const { experiment, cases } = byId.get(experimentIdOf(summary.runId, record)) ?? {}
    if (!experiment || !cases || record.status === 'halted' || cases.has(record.id)) continue
    cases.add(record.id)
    traces++
    for (const span of traceOf(record, experiment, summary)) await spans.add(span)
    for (const score of caseScores(record, experiment, summary)) await scores.add(score).then(() => scoreCount++)
  }
  await spans.flush()

  const short = [...byId.values()].find(({ experiment, cases }) => cases.size < experiment.area.casesRun)
  if (short) throw new InputError(`${casesFile(dir)} lacks some cases of "${short.experiment.title}".`)
  for (const score of experiments.flatMap((experiment) => runScores(experiment, summary))) {
    await scores.add(score).then(() => scoreCount++)
  }
  await scores.flush()
  return { traces, scoreCount }
}
