import { join } from 'node:path'
import { groupBy, mean } from '../../src/core/collections.js'
import { readRows } from '../../src/datasets/rows.js'
import type { Random } from '../../src/stats/random.js'

/** Where unit scores come from, and their true mean. */
export interface Population {
  name: string
  mean: number
  draw(random: Random): number
}

/** For each case, its scores under several systems or trials. */
export type ScoreTable = { group: string; scores: number[] }[]

export const pick = <Item>(items: readonly Item[], random: Random): Item =>
  items[Math.floor(random() * items.length)] as Item

export const coin = (rate: number): Population => ({
  name: `0/1, rate ${rate}`,
  mean: rate,
  draw: (random) => Number(random() < rate),
})

export const SYNTHETIC: Population[] = [
  coin(0.5),
  coin(0.9),
  coin(0.98),
  { name: 'skewed to 1', mean: 8 / 9, draw: (random) => random() ** (1 / 8) },
  { name: 'skewed to 0', mean: 0.2, draw: (random) => random() ** 4 },
  {
    name: 'near 0.95, 5% zeros',
    mean: 0.95 * 0.95,
    draw: (random) => (random() < 0.05 ? 0 : 0.9 + 0.1 * random()),
  },
]

/** EVOUNA's columns are fid, gpt35, chatgpt, gpt4, newbing; MTRAG's are gpt-4o and Llama; tau-bench's are trials. */
export function readScoreTables(dataDir: string): Record<'evouna' | 'faithfulness' | 'rouge' | 'tau', ScoreTable> {
  const read = <Row>(file: string, scoresOf: (row: Row) => number[]): ScoreTable =>
    readRows(join(dataDir, file)).map(({ value }) => ({ group: String(value.group), scores: scoresOf(value as Row) }))
  const mtrag = (metric: string): ScoreTable =>
    read<{ scores: Record<string, Record<string, number>> }>('scores_mtrag.jsonl', ({ scores }) =>
      ['gpt-4o', 'llama-3.1-405b-instruct'].map((system) => scores[system]?.[metric] as number),
    )
  return {
    evouna: read<{ scores: Record<string, number> }>('scores_evouna.jsonl', ({ scores }) =>
      ['fid', 'gpt35', 'chatgpt', 'gpt4', 'newbing'].map((system) => scores[system] as number),
    ),
    faithfulness: mtrag('rl_f'),
    rouge: mtrag('RougeL'),
    tau: read<{ trials: number[] }>('scores_tau_airline.jsonl', ({ trials }) => trials),
  }
}

export function realPopulations(dataDir: string): Population[] {
  const { evouna, faithfulness, rouge, tau } = readScoreTables(dataDir)
  const column = (table: ScoreTable, index: number): number[] => table.map(({ scores }) => scores[index] as number)
  const conversations = [...groupBy(faithfulness, (row) => row.group).values()]
  return Object.entries({
    'EVOUNA, GPT-4': column(evouna, 3),
    'MTRAG faithfulness': column(faithfulness, 0),
    'MTRAG by conversation': conversations.map((turns) => mean(column(turns, 0))),
    'MTRAG ROUGE-L': column(rouge, 0),
    'tau-bench, 4 repeats': tau.map(({ scores }) => mean(scores)),
  }).map(([name, scores]) => ({ name, mean: mean(scores), draw: (random) => pick(scores, random) }))
}
