import { clip, literalPattern } from '../core/text.js'
import type { AreaSummary, MetricSummary, WorstCase } from '../summary/summary.js'
import type { Block } from './blocks.js'
import { shellWord, unicodeEscape } from './escape.js'
import { VERDICT_TONES } from './gate-table.js'
import { formatScore } from './numbers.js'

const CASES_SHOWN = 3
const SLICES_SHOWN = 3
const MIN_SLICE_UNITS = 3
const REASON_LENGTH = 300

/** For a metric that did not pass: why, its worst cases, and the command that re-runs one. */
export function shortfallBlocks(metric: MetricSummary, area: AreaSummary, configFile: string | undefined): Block[] {
  const { verdict, explanation, worst } = metric
  const [worstOfAll] = worst
  const blocks: Block[] = [
    { kind: 'heading', text: `${area.name} › ${metric.metric}: ${verdict}`, tone: VERDICT_TONES[verdict] },
  ]
  if (explanation) blocks.push({ kind: 'line', text: explanation })
  blocks.push(...weakestSlices(metric), ...worst.slice(0, CASES_SHOWN).flatMap(caseLines))
  if (worstOfAll && area.casesRun > 1)
    blocks.push({ kind: 'command', text: rerunCommand(area.file, worstOfAll.id, configFile) })
  return blocks
}

export function rerunCommand(file: string, caseId: string, configFile: string | undefined): string {
  const pattern = literalPattern(caseId).replace(/[\p{Cc}\p{Cf}]/gu, unicodeEscape)
  const config = configFile ? ` --config ${shellWord(configFile)}` : ''
  return `npx vitest run${config} ${shellWord(file)} -t ${shellWord(` ${pattern}$`)}`
}

function caseLines({ id, value, before, reason, preview, origin }: WorstCase): Block[] {
  const facts = [origin && `${origin.file}:${origin.line}`, before && `was ${formatScore(before)}`].filter(Boolean)
  const place = facts.length > 0 ? ` (${facts.join(', ')})` : ''
  const lines: Block[] = [
    { kind: 'line', text: `${formatScore(value)}  ${id}${place}${preview ? `: ${preview}` : ''}` },
  ]
  return reason ? [...lines, { kind: 'line', text: `      ${clip(reason, REASON_LENGTH)}`, tone: 'dim' }] : lines
}

function weakestSlices({ slices, mean }: MetricSummary): Block[] {
  const weakest = slices
    .filter((slice) => slice.n >= MIN_SLICE_UNITS && (slice.mean ?? 0) < (mean ?? 0))
    .sort((a, b) => (a.mean ?? 0) - (b.mean ?? 0))
    .slice(0, SLICES_SHOWN)
    .map((slice) => `${slice.by} ${slice.name} ${formatScore(slice.mean)} (n ${slice.n})`)
  return weakest.length > 0 ? [{ kind: 'line', text: `Weakest slices: ${weakest.join(', ')}.` }] : []
}
