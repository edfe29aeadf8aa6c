import { mean } from '../../core/collections.js'
import { falseAlarmRate, levelPerMetric, type PairedChange, pairedChange } from '../../stats/paired.js'
import { unitValues } from '../case-scores.js'
import { type PairedMetric, pairArea, type ScorePair } from './pairing.js'
import type { ScoreSheet } from './score-sheet.js'

const FLIPS_KEPT_EACH_WAY = 100

export interface Comparison {
  changes: MetricChange[]
  /** What was not compared, and why. */
  notes: string[]
}

export interface MetricChange extends PairedChange {
  area: string
  metric: string
  /** It has a threshold in the later run, so a regression fails the build. */
  gated: boolean
  /** The units that were compared, and their means. */
  n: number
  before: number
  after: number
  /** How many cases fell and rose. */
  worse: number
  better: number
  /** Those cases: the largest falls, then the largest rises, up to 100 of each. */
  flipped: Flip[]
  /** Cases left out because the judge failed in either run. */
  dropped: number
}

export type Flip = Omit<ScorePair, 'group'>

/** Compares unit by unit. Gated and tracked metrics are corrected apart, so tracking more never blunts the gate. */
export function compareSheets(before: ScoreSheet, after: ScoreSheet, confidence: number): Comparison {
  const unmatched = new Map(before.areas.map((area) => [area.name, area]))
  const metrics: PairedMetric[] = []
  const notes: string[] = []
  for (const later of after.areas) {
    const earlier = unmatched.get(later.name)
    unmatched.delete(later.name)
    const paired = earlier && pairArea(earlier, later)
    metrics.push(...(paired?.metrics ?? []))
    notes.push(...(paired?.notes ?? [`${later.name}: not compared, because the earlier run has no such area.`]))
  }
  if (unmatched.size > 0) {
    notes.push(`${[...unmatched.keys()].join(', ')}: not compared, because only the earlier run has complete results.`)
  }

  const levelOf = (gated: boolean): number => {
    const family = metrics.filter((metric) => metric.gated === gated).map((metric) => metric.differences)
    return levelPerMetric(family, falseAlarmRate(confidence))
  }
  const [gatedLevel, trackedLevel] = [levelOf(true), levelOf(false)]
  return { changes: metrics.map((metric) => changeIn(metric, metric.gated ? gatedLevel : trackedLevel)), notes }
}

/** The changes that fail the build. */
export function gatedRegressions({ changes }: Comparison): MetricChange[] {
  return changes.filter((change) => change.gated && change.verdict === 'regressed')
}

export function findChange(comparison: Comparison | undefined, area: string, metric: string): MetricChange | undefined {
  return comparison?.changes.find((change) => change.area === area && change.metric === metric)
}

export function briefChange(change: MetricChange | undefined): PairedChange | undefined {
  return change && { delta: change.delta, lower: change.lower, upper: change.upper, verdict: change.verdict }
}

function changeIn({ area, metric, gated, pairs, differences, dropped }: PairedMetric, level: number): MetricChange {
  const worse = pairs.filter((pair) => pair.after < pair.before)
  const better = pairs.filter((pair) => pair.after > pair.before)
  return {
    area,
    metric,
    gated,
    n: differences.length,
    before: mean(unitValues(pairs, (pair) => pair.before)),
    after: mean(unitValues(pairs, (pair) => pair.after)),
    ...pairedChange(differences, level),
    worse: worse.length,
    better: better.length,
    flipped: [...largestMoves(worse), ...largestMoves(better)],
    dropped,
  }
}

function largestMoves(pairs: readonly ScorePair[]): Flip[] {
  return pairs
    .toSorted((a, b) => Math.abs(b.after - b.before) - Math.abs(a.after - a.before))
    .slice(0, FLIPS_KEPT_EACH_WAY)
    .map(({ id, before, after }) => ({ id, before, after }))
}
