import type { RunSettings } from '../core/settings.js'
import type { Halt } from '../scope/halt.js'
import { type AreaFindings, type ReportedArea, summariseArea } from './area.js'
import { hasEveryCase } from './case-scores.js'
import { type Comparison, compareSheets, gatedRegressions } from './comparison/compare.js'
import { obstacleBetween } from './comparison/pairing.js'
import { type ScoreSheet, scoreSheet } from './comparison/score-sheet.js'
import { type Problem, SUMMARY_VERSION, type Summary } from './summary.js'
import { untakenRows } from './warnings.js'

/** All that is known when a run ends. */
export interface RunFindings {
  runId: string
  startedAt: number
  areas: ReportedArea[]
  problems: Problem[]
  filesNotRun: string[]
  /** An eval file broke before it had declared all its areas. */
  hasCrash: boolean
  /** The run ended before all the eval files that it was given had started. */
  wasCancelled: boolean
  isCi: boolean
  halt?: Halt
  baseline?: ScoreSheet
}

export function summarise(found: RunFindings, { confidence, seed, shard, configFile }: RunSettings): Summary {
  const sheets =
    found.baseline && !shard ? ([found.baseline, scoreSheet(found.areas.filter(hasEveryCase))] as const) : undefined
  const baseline = sheets && compareSheets(...sheets, confidence)
  const findings = found.areas
    .map((run) => summariseArea(run, confidence, baseline))
    .map(shard ? withNoVerdict : (same) => same)
  const areas = findings.map(({ area }) => area)
  const ranEveryCase =
    !found.wasCancelled && areas.length > 0 && areas.every(({ state }) => state === 'complete' || state === 'stopped')
  const complete = ranEveryCase && !shard && !found.hasCrash && found.filesNotRun.length === 0
  // A cap that was reached on the very last call has cost no case.
  const halt = ranEveryCase && found.halt?.cause === 'spending_cap' ? undefined : found.halt

  const metrics = findings.flatMap((area) => area.metrics)
  // As with an area that did not run, rows that nothing ran are a note at the desk and a failure in CI.
  const untaken = complete ? untakenRows(areas) : []
  const problems = [
    ...(found.isCi ? untaken.map((message) => ({ message })) : []),
    ...found.problems,
    ...findings.flatMap(({ area, problems }) => problems.map((message) => ({ message, file: area.file }))),
    ...regressions(baseline, found.areas),
    ...(sheets && found.isCi ? skippedRegressionChecks(...sheets, found.areas) : []),
  ]
  const hasFailed =
    problems.length > 0 ||
    halt?.cause === 'setup' ||
    metrics.some(({ verdict }) => verdict === 'fail' || verdict === 'inconclusive')

  return {
    version: SUMMARY_VERSION,
    status: hasFailed ? 'fail' : ranEveryCase && !shard ? 'pass' : 'partial',
    runId: found.runId,
    startedAt: new Date(found.startedAt).toISOString(),
    durationMs: Date.now() - found.startedAt,
    confidence,
    seed,
    complete,
    configFile,
    shard,
    halt,
    metrics,
    problems,
    warnings: [...(found.isCi ? [] : untaken), ...findings.flatMap(({ warnings }) => warnings)],
    filesNotRun: found.filesNotRun,
    baseline,
    areas,
  }
}

/** A shard sees a sliver of each area, so all judgement waits for the merge. */
function withNoVerdict({ area, metrics }: AreaFindings): AreaFindings {
  const undecided = metrics.map((metric) => ({ ...metric, verdict: 'partial' as const, explanation: undefined }))
  return { area, metrics: undecided, problems: [], warnings: [] }
}

function regressions(baseline: Comparison | undefined, runs: ReportedArea[]): Problem[] {
  return (baseline ? gatedRegressions(baseline) : []).map(({ area, metric, before, after }) => ({
    message: `${area}: ${metric} regressed from the baseline, ${before.toFixed(2)} to ${after.toFixed(2)}.`,
    file: fileOf(area, runs),
  }))
}

/** A baseline that no longer fits would switch the check off for good, and nobody reads the log of a green build. */
function skippedRegressionChecks(before: ScoreSheet, after: ScoreSheet, runs: ReportedArea[]): Problem[] {
  return after.areas.flatMap((area) => {
    const earlier = before.areas.find(({ name }) => name === area.name)
    const obstacle = earlier && area.gated.length > 0 && obstacleBetween(earlier, area)
    if (!obstacle) return []
    const message = `${area.name}: cannot be checked for regressions, because ${obstacle}. Save a new baseline with \`npx evalbound baseline\`.`
    return { message, file: fileOf(area.name, runs) }
  })
}

function fileOf(area: string, runs: ReportedArea[]): string | undefined {
  return runs.find(({ plan }) => plan.name === area)?.plan.file
}
