import type { AreaRun } from '../../core/area.js'
import { groupBy, unique } from '../../core/collections.js'
import type { CaseResult } from '../../core/record.js'
import type { StepTotal } from '../../core/span.js'
import { clip } from '../../core/text.js'
import { componentOf } from '../../trace/tree.js'
import { resultsOf } from '../case-scores.js'
import { describeScore, failuresOf, type IsLow, lowStepScore, POOR_SCORE, type Scored, scoresOf } from './marks.js'

const REASON_LENGTH = 300

/** What went wrong in one component in one case. */
export interface Finding {
  component: string
  /** False when it only scored low after an earlier step had gone wrong. */
  blamed: boolean
  source: 'error' | 'metric' | 'review'
  reason: string
}

export interface FailingCase {
  id: string
  group?: string
  /** The start of the input. */
  preview?: string
  /** Why it counts as failing. */
  failure: string
  /** At most one for a component, in the order of the steps. */
  findings: Finding[]
}

/** Every failing case of the gated variant. A case fails when any of its repeats does. */
export function blameCases(run: AreaRun): FailingCase[] {
  const calls = resultsOf(run).map((result) => ({ result, failures: failuresOf(result, run.plan) }))
  const passing = calls.filter(({ failures }) => failures.length === 0).map(({ result }) => result)
  const isLow = lowStepScore(run.plan, passing)
  const failing = calls.filter(({ failures }) => failures.length > 0)
  const cases = [...groupBy(failing, ({ result }) => result.id)].map(([id, repeats]): FailingCase => {
    const [first] = repeats.sort((a, b) => a.result.repeat - b.result.repeat)
    const findings = repeats.flatMap(({ result }) => findingsOf(result, isLow))
    return {
      id,
      group: first?.result.group,
      preview: first?.result.preview,
      failure: clip(first?.failures.join('; ') ?? '', REASON_LENGTH),
      findings: [...groupBy(findings, (finding) => finding.component).values()].flatMap(
        (same) => same.find((finding) => finding.blamed) ?? same.slice(0, 1),
      ),
    }
  })
  // Cases finish in any order, and two runs with the same results should give the same table.
  return cases.sort((a, b) => (a.id < b.id ? -1 : 1))
}

/**
 * A metric compares a step's output with the ideal, whatever the step was given. So a low score is the step's own
 * fault only when nothing has gone wrong since the last step that scored well. An error or a poor review always is.
 */
function findingsOf(result: CaseResult, isLow: IsLow): Finding[] {
  const steps = new Map(result.steps?.map((step) => [step.name, step]))
  const stepScores = scoresOf(result).filter((score) => score.step !== undefined)
  const scores = groupBy(stepScores, (score) => String(score.step))
  const findings: Finding[] = []
  let inputIsBad = false
  for (const name of unique([...steps.keys(), ...scores.keys()])) {
    const step = steps.get(name)
    const lowScore = scores.get(name)?.find(isLow)
    const evidence = evidenceAgainst(step, lowScore, inputIsBad)
    if (evidence) {
      findings.push({ component: componentOf(name), ...evidence, reason: clip(evidence.reason, REASON_LENGTH) })
      // A step that failed and was called again may have recovered, so its error excuses no later step.
      inputIsBad ||= evidence.source !== 'error' || step?.calls === 1 || lowScore !== undefined
    } else if (scores.has(name)) {
      inputIsBad = false
    }
  }
  return findings
}

function evidenceAgainst(
  step: StepTotal | undefined,
  lowScore: Scored | undefined,
  inputIsBad: boolean,
): Omit<Finding, 'component'> | undefined {
  if (step?.error !== undefined) return { blamed: true, source: 'error', reason: step.error }
  if (lowScore && !inputIsBad) return { blamed: true, source: 'metric', reason: describeScore(lowScore) }
  if (step?.review && step.review.score < POOR_SCORE) {
    return { blamed: true, source: 'review', reason: step.review.reason }
  }
  return lowScore && { blamed: false, source: 'metric', reason: describeScore(lowScore) }
}
