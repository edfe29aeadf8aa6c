import { digest } from '../../core/digest.js'
import type { CaseResult } from '../../core/record.js'
import type { AreaSummary, Summary } from '../../summary/summary.js'
import type { Langfuse } from '../client.js'
import { type LinkedDataset, linkDataset } from './link-dataset.js'
import { ranWhole } from './whole-areas.js'

/** Langfuse shows one trace for each item of an experiment, so every variant and repeat of an area has its own. */
export interface Experiment {
  id: string
  /** The area, variant and repeat. */
  title: string
  /** Unique to the run. */
  name: string
  area: AreaSummary
  variant?: string
  repeat: number
  metrics: string[]
  dataset: LinkedDataset
}

/** Every id derives from the run's, so that a second upload names the same things. */
export function experimentIdOf(
  runId: string,
  { area, variant, repeat }: Pick<CaseResult, 'area' | 'variant' | 'repeat'>,
): string {
  return digest([runId, area, variant, repeat], 16)
}

export async function planExperiments(langfuse: Langfuse, summary: Summary, root: string): Promise<Experiment[]> {
  const { runId, startedAt } = summary
  const datasets = new Map<string, LinkedDataset>()
  const experiments: Experiment[] = []
  for (const area of summary.areas.filter(ranWhole)) {
    const dataset = datasets.get(area.dataset.name) ?? (await linkDataset(langfuse, area.dataset, root))
    datasets.set(area.dataset.name, dataset)
    const metrics = summary.metrics.filter((row) => row.area === area.name).map(({ metric }) => metric)
    for (const variant of area.variants ?? [undefined]) {
      for (let repeat = 0; repeat < area.repeats; repeat++) {
        const title = [area.name, variant, area.repeats > 1 && `repeat ${repeat + 1}`].filter(Boolean).join(' · ')
        const id = experimentIdOf(runId, { area: area.name, variant, repeat })
        const name = `${title} · ${startedAt.slice(0, 19)}Z ${runId.slice(0, 4)}`
        experiments.push({ id, title, name, area, variant, repeat, metrics, dataset })
      }
    }
  }
  return experiments
}
