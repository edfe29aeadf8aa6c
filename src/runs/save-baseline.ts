import { InputError } from '../core/errors.js'
import { plural } from '../core/text.js'
import { hasEveryCase, resultsOf } from '../summary/case-scores.js'
import { scoreSheet } from '../summary/comparison/score-sheet.js'
import { readBaseline, writeBaseline } from './baseline.js'
import { findCompleteRun } from './complete-run.js'
import { baselineFile } from './layout.js'
import { readAreaRuns, readSummary } from './saved-run.js'

/** Saves the last complete run as the baseline, and returns lines that say what was saved. */
export function saveBaseline(reportsDir: string): string[] {
  const { dir, description } = findCompleteRun(reportsDir)
  const runs = readAreaRuns(dir)
  if (runs.length === 0) throw new InputError(`The run in ${dir} has no eval areas, so there is nothing to save.`)
  const stopped = runs.filter(({ plan }) => plan.state === 'stopped').map(({ plan }) => `"${plan.name}"`)
  if (stopped.length > 0) {
    throw new InputError(
      `${stopped.join(', ')} stopped early in ${dir}. A baseline needs every case: run once with EVAL_STOP_EARLY=0.`,
    )
  }
  const short = runs.find((run) => !hasEveryCase(run))
  if (short) throw new InputError(`${dir} lacks results for some cases of "${short.plan.name}". Run the evals again.`)

  const file = baselineFile(reportsDir)
  const sheet = scoreSheet(runs)
  const dropped = areasIn(file).filter((name) => !sheet.areas.some((area) => area.name === name))
  writeBaseline(file, sheet)

  const cases = sheet.areas.flatMap((area) => area.cases)
  const unjudged = cases.filter(({ scores }) => Object.values(scores).includes('judge_error')).length
  const crashes = runs.flatMap((run) => resultsOf(run)).filter(({ status }) => status === 'agent_error').length
  const lines = [description, `Saved ${plural(cases.length, 'case')} in ${plural(runs.length, 'area')} to ${file}.`]
  const { status, notRerun = [] } = readSummary(dir)
  if (status === 'fail') lines.push('This run failed its gate. Later runs will now be compared with these scores.')
  if (notRerun.length > 0) lines.push(`The watch did not re-run these after its last edit: ${notRerun.join(', ')}.`)
  if (dropped.length > 0)
    lines.push(`No longer in the baseline, because this run has no such area: ${dropped.join(', ')}.`)
  if (unjudged > 0) lines.push(`Comparisons will leave out ${plural(unjudged, 'case')} with a judge error.`)
  if (crashes > 0)
    lines.push(`It holds ${plural(crashes, 'agent error')}, scored 0, which lowers the bar for later runs.`)
  return lines
}

function areasIn(file: string): string[] {
  try {
    return readBaseline(file)?.areas.map(({ name }) => name) ?? []
  } catch {
    return [] // Saving a new baseline is the remedy for a damaged one.
  }
}
