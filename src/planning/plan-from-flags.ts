import { InputError } from '../core/errors.js'
import { plural } from '../core/text.js'
import type { Block } from '../report/blocks.js'
import { formatPercent, formatScore } from '../report/numbers.js'
import { falseAlarmRate } from '../stats/paired.js'
import {
  DETECTION_RATE,
  detectableFall,
  fallsToRegress,
  highestThreshold,
  MAX_PLANNED_UNITS,
  passChance,
  unitsToPass,
} from '../stats/power.js'
import { SUITE_PASS_RATE } from '../stats/thresholds.js'

/** A suite that may not exist yet: `metrics` gated metrics, alike and independent, each scored 0 or 1. */
export interface Assumptions {
  quality: number
  threshold?: number
  cases?: number
  metrics: number
  confidence: number
}

const PASS_RATES = [0.5, 0.8, SUITE_PASS_RATE]

export function planFromFlags(assumptions: Assumptions): Block[] {
  const { quality, threshold, cases, metrics, confidence } = assumptions
  if (threshold === undefined && cases === undefined)
    throw new InputError('--quality needs --threshold, --cases or both.')
  const lines = [
    ...(threshold === undefined ? [] : casesNeeded(threshold, assumptions)),
    ...(cases === undefined ? [] : reachOf(cases, assumptions)),
    'This assumes scores of 0 or 1, the hardest kind. A group of cases counts as one.',
  ]
  return [
    {
      kind: 'heading',
      text: `An agent of quality ${quality}, ${plural(metrics, 'gated metric')}, confidence ${confidence}`,
    },
    ...lines.map((text): Block => ({ kind: 'line', text })),
  ]
}

function casesNeeded(threshold: number, { quality, metrics, confidence }: Assumptions): string[] {
  if (threshold === 0) return ['Any run clears a threshold of 0.']
  if (threshold === 1) return ['No number of cases proves a threshold of 1. Use an ordinary assertion for that.']
  if (quality <= threshold)
    return [`No number of cases will clear ${threshold}: the quality must be above the threshold.`]
  return PASS_RATES.map((rate) => {
    const units = unitsToPass(quality, threshold, rate ** (1 / metrics), confidence)
    const size = units === undefined ? `over ${plural(MAX_PLANNED_UNITS, 'case')}` : plural(units, 'case')
    return `To clear ${threshold} in ${formatPercent(rate)} of runs: ${size}`
  })
}

function reachOf(cases: number, { quality, threshold, metrics, confidence }: Assumptions): string[] {
  const size = `With ${plural(cases, 'case')}`
  const highest = highestThreshold(cases, quality, SUITE_PASS_RATE ** (1 / metrics), confidence)
  const lines = [
    `${size}, the highest threshold cleared in ${formatPercent(SUITE_PASS_RATE)} of runs: ${formatScore(highest)}`,
  ]
  if (threshold !== undefined) {
    const chance = passChance(cases, quality, threshold, confidence) ** metrics
    lines.unshift(`${size}, it clears ${threshold} in ${formatPercent(chance)} of runs`)
  }
  const falls = fallsToRegress(falseAlarmRate(confidence))
  const fall = detectableFall(cases, quality, quality * (1 - quality), falseAlarmRate(confidence) / metrics)
  return [
    ...lines,
    `Smallest detectable change if the agent repeats itself exactly: ${
      falls > cases ? 'none' : `${(falls / cases).toPrecision(2)} (${falls} cases flip one way)`
    }`,
    `Smallest detectable change if its misses fall at random on every run: ${
      fall === undefined ? 'none' : `about ${fall.toPrecision(2)} (caught ${formatPercent(DETECTION_RATE)} of the time)`
    }`,
  ]
}
