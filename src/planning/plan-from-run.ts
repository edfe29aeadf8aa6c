import type { AreaRun } from '../core/area.js'
import { mean } from '../core/collections.js'
import { InputError } from '../core/errors.js'
import { formatCount } from '../core/text.js'
import type { Block } from '../report/blocks.js'
import { formatPercent, formatScore } from '../report/numbers.js'
import { findCompleteRun } from '../runs/complete-run.js'
import { readAreaRuns, readSummary } from '../runs/saved-run.js'
import { falseAlarmRate } from '../stats/paired.js'
import { DETECTION_RATE, detectableFall, fallsToRegress, unitsToPassLike, variance } from '../stats/power.js'
import {
  type ObservedMetric,
  SUITE_PASS_RATE,
  simulateRuns,
  suggestThresholds,
  suitePassRate,
} from '../stats/thresholds.js'
import { isGated, metricNames, resultsOf, scoreCases, unitsOf } from '../summary/case-scores.js'

interface PlannedMetric extends ObservedMetric {
  metric: string
  units: number
  threshold?: number
}

const HEADER = ['area', 'metric', 'n', 'mean', 'threshold', 'passes', 'n needed', 'highest', 'suggested', 'detects']

/** What the last complete run says about each area's gated metrics, or about all its metrics when it gates none. */
export function planFromRun(reportsDir: string, confidenceFlag: number | undefined, everyMetric = false): Block[] {
  const { dir, description } = findCompleteRun(reportsDir)
  const confidence = confidenceFlag ?? readSummary(dir).confidence
  const observed = readAreaRuns(dir).flatMap((run) => observe(run, confidence))
  const gated = observed.filter(({ threshold }) => threshold !== undefined)
  const gatedAreas = new Set(gated.map(({ area }) => area))
  const suite = observed.filter(
    ({ area, threshold }) => everyMetric || threshold !== undefined || !gatedAreas.has(area),
  )
  if (suite.length === 0) throw new InputError(`The run in ${dir} scored no metric, so there is nothing to plan from.`)

  const simulated = simulateRuns(suite)
  const highest = suggestThresholds(simulated)
  const suggested = suggestThresholds(simulateRuns(suite, { cautious: true }))
  const rows = suite.map((planned, index) => {
    const { area, metric, threshold } = planned
    const scores = planned.scores.filter((score) => score !== undefined)
    const units = Math.round((scores.length * planned.units) / planned.scores.length)
    const fall = detectableFall(units, mean(scores), variance(scores), falseAlarmRate(confidence) / suite.length)
    let gate = ['–', '–', '–']
    if (threshold !== undefined) {
      const needed = unitsToPassLike(scores, threshold, SUITE_PASS_RATE ** (1 / suite.length), planned.confidence)
      const passes = suitePassRate(simulated.slice(index, index + 1), [threshold])
      gate = [String(threshold), formatPercent(passes), needed === undefined ? 'never' : formatCount(needed)]
    }
    const quality = formatScore(scores.length > 0 ? mean(scores) : null)
    return [
      area,
      metric,
      String(units),
      quality,
      ...gate,
      formatThreshold(highest[index]),
      formatThreshold(suggested[index]),
      formatScore(fall ?? null),
    ]
  })

  const passes = (thresholds: number[]): string => formatPercent(suitePassRate(simulated, thresholds))
  const current = suite.map(({ threshold }) => threshold ?? 0)
  const target = formatPercent(SUITE_PASS_RATE)
  const legend = [
    `n needed: units for the whole suite to pass ${target} of runs at the current thresholds.`,
    `highest: the highest thresholds at which it passes ${target} of runs at the current size.`,
    'suggested: the same, allowing for this run having been lucky. Go higher only if the same cases fail on every run.',
    `detects: the smallest change that a comparison catches ${formatPercent(DETECTION_RATE)} of the time.`,
    'All but the suggested figures take the agent to be as good as measured, and its misses to fall at random on every run.',
    `One that repeats itself exactly always gets the same verdict, and regresses when ${fallsToRegress(falseAlarmRate(confidence))} units fall.`,
  ]
  const now = gated.length > 0 ? `${passes(current)} of runs at the current thresholds, and ` : ''
  return [
    { kind: 'heading', text: description },
    { kind: 'table', header: HEADER, rows, alignRight: [2, 3, 4, 5, 6, 7, 8, 9] },
    { kind: 'heading', text: `The whole suite would pass ${now}${passes(highest)} of runs at the highest thresholds.` },
    ...legend.map((text): Block => ({ kind: 'line', text, tone: 'dim' })),
  ]
}

/** A threshold of 0 gates nothing, so none is offered. */
function formatThreshold(threshold: number | undefined): string {
  return formatScore(threshold || null)
}

function observe(run: AreaRun, confidence: number): PlannedMetric[] {
  const { plan } = run
  // Sorted, so that the plan does not depend on the order in which cases finished.
  const cases = new Map(resultsOf(run).map((result) => [result.id, result]))
  const units = unitsOf([...cases.values()].sort((a, b) => (a.id < b.id ? -1 : 1)))
  if (units.length === 0) return []
  return metricNames(run).map((metric) => {
    const values = new Map(scoreCases(run, metric).map(({ id, value }) => [id, value]))
    const scores = units.map((unit) => {
      const counted = unit.flatMap(({ id }) => values.get(id) ?? [])
      return counted.length > 0 ? mean(counted) : undefined
    })
    return {
      area: plan.name,
      metric,
      scores,
      units: plan.units,
      threshold: isGated(plan, metric) ? plan.thresholds[metric] : undefined,
      // An area that may stop early keeps only half of the error for its final bound.
      confidence: plan.stopEarly ? (1 + confidence) / 2 : confidence,
    }
  })
}
